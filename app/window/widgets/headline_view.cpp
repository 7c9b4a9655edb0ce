#include "app/window/widgets/headline_view.h"

#include "core/text/strings.h"

namespace layerbench {

HeadlineView::HeadlineView(const QString& name, QChar separator, QWidget* parent)
    : QWidget(parent), m_separator(separator)
{
    m_answer->setObjectName(name + "Answer");
    m_sentences->setObjectName(name);
    QFont large = font();
    large.setPixelSize(qRound(fontInfo().pixelSize() * 1.3));
    large.setBold(true);
    m_answer->setFont(large);
    for (QLabel* label : {m_answer, m_sentences}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    }
    columnOf(this, {m_answer, m_sentences}, QMargins(2, 0, 0, 0))->setSpacing(2);
    hide();
}

void HeadlineView::present(const Headline& headline)
{
    QStringList sentences;
    for (const std::string& sentence : headline.sentences)
        sentences << QString::fromStdString(singleLine(sentence));
    m_answer->setText(QString::fromStdString(singleLine(headline.answer)));
    m_sentences->setText(sentences.join(m_separator));
    m_answer->setVisible(!headline.answer.empty());
    m_sentences->setVisible(!sentences.empty());
    setVisible(!headline.answer.empty() || !sentences.empty());
}

} // namespace layerbench
