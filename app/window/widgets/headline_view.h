/// The answer above a chart, in large type, and the sentences that qualify it.
#pragma once

#include "app/window/widgets/widgets.h"
#include "core/report/answers/headline.h"

#include <QLabel>

namespace layerbench {

/// It is hidden while it has nothing to say.
class HeadlineView : public QWidget
{
public:
    /// `name` is that of the label with the sentences, between which `separator` stands.
    HeadlineView(const QString& name, QChar separator, QWidget* parent = nullptr);

    void present(const Headline& headline);

private:
    QLabel* m_answer = plainLabel();
    QLabel* m_sentences = plainLabel();
    QChar m_separator;
};

} // namespace layerbench
