/// How LayerBench measures, in a few paragraphs of HTML.
#pragma once

#include <QString>

namespace layerbench {

QString measuringMethodHtml();
QString comparingMethodHtml();

} // namespace layerbench
