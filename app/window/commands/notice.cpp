#include "app/window/commands/notice.h"

#include "app/window/widgets/widgets.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace layerbench {

Notice::Notice(QWidget* parent) : QFrame(parent), m_text(plainLabel())
{
    // Translucent, so that it suits light and dark alike.
    setObjectName("notice");
    setStyleSheet("#notice { background: rgba(230, 159, 0, 15%); border-bottom: 1px solid rgba(230, 159, 0, 60%); }");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 8, 4);
    row->addWidget(m_text, 1);
    hide();
}

void Notice::offer(const QString& text, const std::vector<Answer>& answers)
{
    show();
    if (text == m_text->text())
        return;
    for (QPushButton* old : findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater(); // its click may be what led here
    }
    m_text->setText(text);
    for (const Answer& answer : answers) {
        auto* button = new QPushButton(answer.title);
        layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, act = answer.act] {
            act();
            emit answered();
        });
    }
}

} // namespace layerbench
