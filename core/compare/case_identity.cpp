#include "core/compare/case_identity.h"

#include <QRegularExpression>

namespace layerbench {

std::string titleWithoutHash(const Result& result)
{
    static const QRegularExpression hash(R"(\A[^#(@]+\K#[0-9a-f]+)");
    if (result.isImported() || result.caseText.find('#') == std::string::npos)
        return result.caseTitle();
    return QString::fromStdString(result.caseTitle()).remove(hash).toStdString();
}

} // namespace layerbench
