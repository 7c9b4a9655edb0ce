#include "app/export/method_text.h"

#include <QCoreApplication>

namespace layerbench {

QString measuringMethodHtml()
{
    return QCoreApplication::translate(
        "Method",
        "<p><b>Every result is checked.</b> Its outputs and gradients are compared with a reference in double "
        "precision. A wrong result cannot win.</p>"
        "<p><b>Backends take turns.</b> Each round starts fresh workers, which take turns of about 20 ms in "
        "shuffled order while the others are frozen. A sample is the mean over about 1 ms of calls.</p>"
        "<p><b>A winner is statistically real.</b> Each round gives one ratio of medians. There is a winner when "
        "the 95% interval over the rounds excludes 1 and the ratio is beyond 3%. Backends are the same when the "
        "whole interval lies within 3%. The rest is undecided, until more rounds are measured.</p>");
}

QString comparingMethodHtml()
{
    return QCoreApplication::translate(
        "Method", "<p><b>Separate runs are not paired.</b> They are compared by Welch's 95% interval on the logarithms "
                  "of their rounds' medians. A source without repetitions gets a ratio, but no interval.</p>");
}

} // namespace layerbench
