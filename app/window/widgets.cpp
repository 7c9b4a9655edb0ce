#include "app/window/widgets.h"

#include "core/text/message.h"

#include <QCoreApplication>
#include <QLabel>
#include <QMessageBox>

namespace layerbench {

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* noteLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 0.9);
    label->setFont(font);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', "&&");
}

void showError(QWidget* parent, const QString& message)
{
    QMessageBox box(QMessageBox::Warning, "LayerBench", {}, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.setText(message);
    box.exec();
}

bool attempt(QWidget* parent, const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const InputError& error) {
        showError(parent, QString::fromUtf8(error.what()));
        return false;
    }
}

} // namespace layerbench
