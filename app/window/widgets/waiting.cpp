#include "app/window/widgets/waiting.h"

#include "app/jobs/latest_job.h"
#include "app/window/widgets/widgets.h"

#include <QCoreApplication>
#include <QDialog>
#include <QProgressBar>

#include <future>

namespace layerbench {
namespace {

class WaitDialog : public QDialog
{
public:
    WaitDialog(QWidget* parent, const QString& activity) : QDialog(parent)
    {
        setObjectName("waiting");
        setModal(true);
        setWindowFlag(Qt::WindowCloseButtonHint, false);
        QProgressBar* bar = progressBar();
        bar->setRange(0, 0);
        columnOf(this, {plainLabel(activity), bar});
    }

    /// The work cannot be stopped halfway.
    void reject() override {}
};

} // namespace

void waitFor(QWidget* parent, const QString& activity, std::size_t size, const std::function<void()>& work)
{
    if (size <= mostResultsAtOnce) {
        work();
        return;
    }
    WaitDialog dialog(parent, activity);
    dialog.show();
    const auto task = std::make_shared<std::packaged_task<void()>>(std::cref(work));
    std::future<void> outcome = task->get_future();
    bool isDone = false;
    runInBackground([task, &isDone] {
        (*task)();
        QMetaObject::invokeMethod(QCoreApplication::instance(), [&isDone] { isDone = true; }, Qt::QueuedConnection);
    });
    // An event loop of its own would end early when the program is told to quit.
    while (!isDone)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    outcome.get();
}

} // namespace layerbench
