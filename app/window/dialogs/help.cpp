#include "app/window/dialogs/help.h"

#include "app/export/method_text.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace layerbench {

void explainMethod(QWidget* parent)
{
    QMessageBox::about(parent, QCoreApplication::translate("Help", "How It Measures"),
                       measuringMethodHtml() + comparingMethodHtml());
}

void showAbout(QWidget* parent)
{
    QMessageBox::about(parent, QCoreApplication::translate("Help", "About LayerBench"),
                       QCoreApplication::translate(
                           "Help",
                           "<h3>LayerBench %1</h3>"
                           "<p>Finds the backend that runs your layers fastest on this machine.</p>"
                           "<p>The source is under the MIT licence. This program uses Qt %2 with Qt Charts, and "
                           "is therefore distributed under the GNU GPL, version 3.</p>")
                           .arg(QCoreApplication::applicationVersion(), qVersion()));
}

} // namespace layerbench
