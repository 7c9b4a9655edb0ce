#include "app/models/opener.h"

namespace layerbench {

Opener::Opener(QObject* parent) : QObject(parent)
{
    m_thread.setMaxThreadCount(1);
}

Opener::~Opener()
{
    m_stop.request_stop();
    m_thread.waitForDone();
}

void Opener::open(const QStringList& paths, const std::function<void(Opened)>& take)
{
    m_thread.start([this, paths, take] {
        const auto opened = std::make_shared<Opened>();
        try {
            *opened = openSources(paths, m_stop.get_token());
        } catch (const std::bad_alloc&) {
            opened->errors = {tr("There is not enough memory to open %1.").arg(paths.join(", ")).toStdString()};
        }
        QMetaObject::invokeMethod(this, [opened, take] { take(std::move(*opened)); }, Qt::QueuedConnection);
    });
}

} // namespace layerbench
