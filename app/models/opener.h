/// Reads reports in a thread of its own, so that a large one does not block the window.
#pragma once

#include "core/import/opening.h"

#include <QObject>
#include <QThreadPool>

namespace layerbench {

class Opener : public QObject
{
    Q_OBJECT

public:
    explicit Opener(QObject* parent = nullptr);
    ~Opener() override;

    /// Requests are answered in their order, in the thread that owns the object.
    void open(const QStringList& paths, const std::function<void(Opened)>& take);

private:
    std::stop_source m_stop;
    QThreadPool m_thread;
};

} // namespace layerbench
