#include "app/gui/features.h"

#include "app/gui/advice/advice_panel.h"
#include "app/gui/exercises/exercises_dialog.h"
#include "app/gui/exercises/practice_dialog.h"
#include "app/gui/export/export_menus.h"
#include "app/gui/host/host_view.h"
#include "app/gui/import/import_actions.h"
#include "app/gui/lessons/lessons.h"
#include "app/gui/links/link_dialog.h"
#include "app/gui/live/live_view.h"
#include "app/gui/panels/why_panel.h"
#include "app/gui/start/glossary_help.h"
#include "app/gui/start/welcome.h"
#include "app/gui/sweep/sweep_views.h"
#include "app/gui/views/curves_view.h"
#include "app/gui/views/gpu_view.h"
#include "app/gui/views/sm_view.h"
#include "app/gui/warps/warps_view.h"
#include "app/gui/window/main_window.h"

namespace warpfit {

void addFeatures(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    window.addView("sm", MainWindow::tr("SM"), new SmView(workspace), MainWindow::Width::BesideSidePanel);
    window.addView("gpu", MainWindow::tr("GPU"), new GpuView(workspace));
    window.addView("curves", MainWindow::tr("Curves"), new CurvesView(workspace), MainWindow::Width::BesideSidePanel);
    addLiveView(window);
    window.addView("warps", MainWindow::tr("Warps"), new WarpsView(workspace));
    window.addView("host", MainWindow::tr("Host"), new HostView(workspace));
    addSweepViews(window);

    window.addSidePanel("why", MainWindow::tr("Why"), new WhyPanel(workspace));
    auto* advice = new AdvicePanel(workspace);
    window.addSidePanel("advice", MainWindow::tr("Advice"), advice);
    addLessons(window);
    addPractice(window);
    addExercises(window);
    addWelcome(window);
    addGlossary(window);

    addExportMenus(window, addFeatures);
    addLinkCommand(window);

    // Last, since it offers to read any text file that no other type took.
    QObject::connect(new ImportActions(window), &ImportActions::sourcesImported, advice, &AdvicePanel::addSources);
}

} // namespace warpfit
