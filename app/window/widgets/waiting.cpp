#include "app/window/widgets/waiting.h"

#include "app/jobs/latest_job.h"
#include "app/window/widgets/widgets.h"

#include <QCoreApplication>
#include <QDialog>
#include <QProgressBar>
#include <QThread>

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
    std::packaged_task<void()> task(work);
    const std::unique_ptr<QThread> thread(QThread::create(std::ref(task)));
    bool isDone = false;
    QObject::connect(thread.get(), &QThread::finished, &dialog, [&] { isDone = true; });
    std::future<void> outcome = task.get_future();
    thread->start();
    // An event loop of its own would end early when the program is told to quit.
    while (!isDone)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    thread->wait();
    outcome.get();
}

} // namespace layerbench
