/// A strip above the results that offers something, without stopping the user as a dialog would.
#pragma once

#include <QFrame>

#include <functional>

class QLabel;

namespace layerbench {

class Notice : public QFrame
{
    Q_OBJECT

public:
    struct Answer
    {
        QString title;
        std::function<void()> act;
    };

    explicit Notice(QWidget* parent = nullptr);

    /// Replaces what it showed, unless that has the same text.
    void offer(const QString& text, const std::vector<Answer>& answers);

signals:
    /// After the answer has acted.
    void answered();

private:
    QLabel* m_text;
};

} // namespace layerbench
