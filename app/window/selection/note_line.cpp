#include "app/window/selection/note_line.h"

#include "app/models/rich_text.h"
#include "app/window/widgets/widgets.h"

namespace layerbench {

NoteLine::NoteLine(const QString& note, Qt::TextElideMode elision, QWidget* parent)
    : QLabel(parent), m_note(note), m_elision(elision)
{
    styleAsNote(*this);
    setTextFormat(Qt::RichText);
    setText(note.toHtmlEscaped());
    setAccessibleName(note);
    setToolTip(plainTooltip(note.toStdString()));
    setTextInteractionFlags(Qt::TextBrowserInteraction); // it may be a command to copy
    connect(this, &QLabel::linkActivated, this, [this] {
        setWordWrap(true);
        setText(m_note.toHtmlEscaped());
    });
}

void NoteLine::resizeEvent(QResizeEvent* event)
{
    QLabel::resizeEvent(event);
    if (wordWrap())
        return;
    const QString more = tr("more");
    const int room = width() - std::max(indent(), 0) - 2;
    const QString start =
        fontMetrics().elidedText(m_note, m_elision, room - fontMetrics().horizontalAdvance(u' ' + more));
    setText(fontMetrics().horizontalAdvance(m_note) <= room
                ? m_note.toHtmlEscaped()
                : start.toHtmlEscaped() + " <a href='#'>" + more.toHtmlEscaped() + "</a>");
}

} // namespace layerbench
