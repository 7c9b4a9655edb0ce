#include "app/window/help.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace layerbench {

void explainMethod(QWidget* parent)
{
    QMessageBox::about(
        parent, QCoreApplication::translate("Help", "How It Measures"),
        QCoreApplication::translate(
            "Help",
            "<p><b>Every result is checked.</b> Its outputs and gradients are compared with a reference in double "
            "precision. A wrong result cannot win.</p>"
            "<p><b>Backends take turns.</b> Each round starts fresh workers, which take turns of about 20 ms in "
            "shuffled order while the others are frozen. A sample is the mean over about 1 ms of calls.</p>"
            "<p><b>A winner is statistically real.</b> Each round gives one ratio of medians. There is a winner when "
            "the 95% interval over the rounds excludes 1 and the ratio is beyond 3%. Backends are the same when the "
            "whole interval lies within 3%. For the undecided rest, use Measure More.</p>"));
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
