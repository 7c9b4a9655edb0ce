/// A note that takes one line until the user asks for all of it.
#pragma once

#include <QLabel>

namespace layerbench {

class NoteLine : public QLabel
{
    Q_OBJECT

public:
    /// `elision` says which part of a long note gives way.
    NoteLine(const QString& note, Qt::TextElideMode elision, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override { return {1, QLabel::minimumSizeHint().height()}; }
    QSize sizeHint() const override { return minimumSizeHint(); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString m_note;
    Qt::TextElideMode m_elision;
};

} // namespace layerbench
