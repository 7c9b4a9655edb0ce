/// Small things that several panels need.
#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QStringList>

#include <functional>
#include <optional>

class QPlainTextEdit;
class QProgressBar;

namespace layerbench {

struct LayoutPart
{
    LayoutPart(QObject* widgetOrLayout, int share = 0) : item(widgetOrLayout), stretch(share) {}

    QObject* item;
    int stretch;
};
/// These become the layout of `owner`. Without one, they are for another layout to take.
QBoxLayout* rowOf(QWidget* owner, std::initializer_list<LayoutPart> parts, std::optional<QMargins> margins = {});
QBoxLayout* columnOf(QWidget* owner, std::initializer_list<LayoutPart> parts, std::optional<QMargins> margins = {});

/// Wraps, and never reads its text as markup.
QLabel* plainLabel(const QString& text = {});
/// The same, smaller and paler.
QLabel* noteLabel(const QString& text = {});
void styleAsNote(QLabel& label);

/// Shows the text that `interpret` gives, or in the colour of an alarm the InputError that it throws.
void showMeaning(QLabel& label, const std::function<QString()>& interpret);

/// A field of a few lines, which Tab leaves.
QPlainTextEdit* linesEdit(const QStringList& lines, const QString& placeholder);
/// Trimmed, and without the empty ones.
QStringList linesOf(const QPlainTextEdit& edit);

/// A slim one without text.
QProgressBar* progressBar();

/// For menus and buttons, which take "&" as the mark of a shortcut.
QString withoutMnemonic(QString text);

void showError(QWidget* parent, const QString& message);
/// Shows the InputError that `work` throws, and tells whether there was none.
bool attempt(QWidget* parent, const std::function<void()>& work);

} // namespace layerbench
