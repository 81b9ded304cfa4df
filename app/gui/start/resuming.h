#pragma once

#include <QJsonObject>

namespace warpfit {

class CrashRecovery;
class MainWindow;

/// What a new window needs to go on where this one is: after a page's reload, or in another language. "isWhole" is
/// false where some unsaved work is not in it.
QJsonObject stateToResume(MainWindow& window, CrashRecovery& recovery);
void resume(MainWindow& window, CrashRecovery& recovery, const QJsonObject& state);

} // namespace warpfit
