/// Small things that several panels need.
#pragma once

#include <QString>

#include <functional>

class QLabel;
class QWidget;

namespace layerbench {

/// Wraps, and never reads its text as markup.
QLabel* plainLabel(const QString& text = {});
/// The same, smaller and paler.
QLabel* noteLabel(const QString& text = {});

/// For menus and buttons, which take "&" as the mark of a shortcut.
QString withoutMnemonic(QString text);

void showError(QWidget* parent, const QString& message);
/// Shows the InputError that `work` throws, and tells whether there was none.
bool attempt(QWidget* parent, const std::function<void()>& work);

} // namespace layerbench
