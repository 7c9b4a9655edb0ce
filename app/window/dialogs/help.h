/// The texts of the Help menu.
#pragma once

class QWidget;

namespace layerbench {

void explainMethod(QWidget* parent);
void showAbout(QWidget* parent);

} // namespace layerbench
