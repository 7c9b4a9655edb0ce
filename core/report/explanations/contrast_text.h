/// Contrasts in plain words, and as a table.
#pragma once

#include "core/report/data/labels.h"
#include "core/report/data/report.h"
#include "core/report/explanations/contrasts.h"
#include "core/report/tables/sheet.h"

namespace layerbench {

/// A variant's name with its sizes, and for any other result its case.
std::string variantTitle(const Result& result);

/// "int8.onnx is 1.80× as fast as f32.onnx on ONNX Runtime (…). Their outputs differ by 1.2%."
std::string contrastSentence(const Report& report, const ContenderLabels& labels, const Contrast& contrast);

/// A row for each.
Sheet contrastsSheet(const Report& report, const std::vector<Contrast>& contrasts);

} // namespace layerbench
