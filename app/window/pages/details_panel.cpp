#include "app/window/pages/details_panel.h"

#include "app/charts/data/theme.h"
#include "app/window/widgets/widgets.h"

#include <QEvent>
#include <QScrollBar>

namespace layerbench {
namespace {

QString paragraph(const QString& text, const QString& style)
{
    return text.isEmpty()
               ? QString()
               : "<p style='white-space:pre-wrap; margin:0 0 4px 0; " + style + "'>" + text.toHtmlEscaped() + "</p>";
}

QString htmlOf(const Details& details, const Theme& theme)
{
    const QString muted = "color:" + theme.muted.name();
    QString html = paragraph(details.title, "font-weight:bold") + paragraph(details.subtitle, muted) +
                   paragraph(details.verdict, {});
    for (const QString& alarm : details.alarms)
        html += paragraph(alarm, "color:" + theme.alarm.name());
    html += "<table cellspacing=0 style='margin-bottom:4px'>";
    for (const auto& [name, value] : details.facts) {
        html += QString("<tr><td style='white-space:pre; padding-right:8px; %1'>%2</td>"
                        "<td style='white-space:pre-wrap'>%3</td></tr>")
                    .arg(muted, name.toHtmlEscaped(), value.toHtmlEscaped());
    }
    html += "</table>";
    for (const auto& [name, text] : details.listings)
        html += paragraph(name, muted) + paragraph(text.trimmed(), "font-family:monospace; font-size:small");
    return html;
}

} // namespace

DetailsPanel::DetailsPanel(QWidget* parent) : QFrame(parent)
{
    setFrameShape(StyledPanel);
    m_text->setObjectName("details");
    m_text->setAccessibleName(tr("Details"));
    m_text->setFrameShape(NoFrame);
    m_text->setOpenLinks(false);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setPlaceholderText(tr("The details of the selected result appear here."));
    m_text->document()->setDocumentMargin(6);
    columnOf(this, {{m_text, 1}, m_samples}, QMargins())->setSpacing(0);
    m_samples->hide();
}

void DetailsPanel::present(const RankedReport& ranked, std::optional<std::size_t> result)
{
    const ResultRows& rows = ranked.rows;
    if (rows.report->results.empty())
        m_details = {};
    else
        m_details = result ? resultDetails(rows, *result) : runDetails(*rows.report, ranked.warnings);
    m_samples->setResult(result ? &rows[*result] : nullptr);
    m_samples->setVisible(m_samples->hasSamples());
    layOutText();
}

void DetailsPanel::layOutText()
{
    const QString html = m_details.title.isEmpty() ? QString() : htmlOf(m_details, Theme::of(palette()));
    // A run updates the panel often, and the user may be reading or selecting in it.
    if (std::exchange(m_html, html) == html)
        return;
    const int position = m_text->verticalScrollBar()->value();
    m_text->setHtml(html);
    m_text->verticalScrollBar()->setValue(position);
}

void DetailsPanel::changeEvent(QEvent* event)
{
    QFrame::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        layOutText();
}

} // namespace layerbench
