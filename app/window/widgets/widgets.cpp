#include "app/window/widgets/widgets.h"

#include "app/charts/data/theme.h"
#include "core/text/message.h"

#include <QCoreApplication>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProgressBar>

namespace layerbench {

QBoxLayout* rowOf(QWidget* owner, std::initializer_list<LayoutPart> parts, std::optional<QMargins> margins)
{
    auto* layout = new QBoxLayout(QBoxLayout::LeftToRight, owner);
    if (margins)
        layout->setContentsMargins(*margins);
    for (const auto& [item, stretch] : parts) {
        if (item->isWidgetType())
            layout->addWidget(static_cast<QWidget*>(item), stretch);
        else
            layout->addLayout(static_cast<QLayout*>(item), stretch);
    }
    return layout;
}

QBoxLayout* columnOf(QWidget* owner, std::initializer_list<LayoutPart> parts, std::optional<QMargins> margins)
{
    QBoxLayout* layout = rowOf(owner, parts, margins);
    layout->setDirection(QBoxLayout::TopToBottom);
    return layout;
}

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
    styleAsNote(*label);
    return label;
}

void styleAsNote(QLabel& label)
{
    QFont font = label.font();
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 0.9);
    label.setFont(font);
    label.setForegroundRole(QPalette::PlaceholderText);
}

void showMeaning(QLabel& label, const std::function<QString()>& interpret)
{
    QPalette colors = label.parentWidget()->palette();
    try {
        label.setText(interpret());
    } catch (const InputError& error) {
        label.setText(QString::fromUtf8(error.what()));
        colors.setColor(QPalette::WindowText, Theme::of(colors).alarm);
    }
    label.setPalette(colors);
}

QPlainTextEdit* linesEdit(const QStringList& lines, const QString& placeholder)
{
    auto* edit = new QPlainTextEdit(lines.join(u'\n'));
    edit->setPlaceholderText(placeholder);
    edit->setTabChangesFocus(true);
    edit->setLineWrapMode(QPlainTextEdit::NoWrap);
    edit->setFixedHeight(9 * edit->fontMetrics().lineSpacing() / 2);
    return edit;
}

QStringList linesOf(const QPlainTextEdit& edit)
{
    QStringList lines = edit.toPlainText().split(u'\n');
    std::ranges::transform(lines, lines.begin(), [](const QString& line) { return line.trimmed(); });
    lines.removeAll(QString());
    return lines;
}

QProgressBar* progressBar()
{
    auto* bar = new QProgressBar;
    bar->setRange(0, 1000);
    bar->setTextVisible(false);
    bar->setFixedSize(180, bar->fontMetrics().height() - 2);
    bar->setAccessibleName(QCoreApplication::translate("Widgets", "Progress"));
    return bar;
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
