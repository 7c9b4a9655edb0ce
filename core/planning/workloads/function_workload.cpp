#include "core/planning/workloads/function_workload.h"

#include "core/host/files.h"
#include "core/text/json.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace layerbench {
namespace {

QByteArray contentOf(const QString& path)
{
    constexpr qint64 largestFile = 16 << 20;
    if (const QFileInfo info(path); info.exists() && (!info.isFile() || info.size() > largestFile))
        failToRead(path, translate("Functions", "It is no Python file.").text());
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(path, file.errorString().toStdString() + '.');
    // As Python reads it, so that a checkout on another system has the same hash.
    return file.readAll().replace("\r\n", "\n").replace('\r', '\n');
}

class FunctionWorkload : public Workload
{
public:
    explicit FunctionWorkload(FileCase fileCase) : m_case(std::move(fileCase)) {}

    PrepareRequest request() const override { return pythonRequestFor(m_case); }
    Oracle oracle() const override { return directOracle(OracleKind::Direct); }
    QString usersCode() const override { return m_case.file.path; }

private:
    FileCase m_case;
};

} // namespace

FileKind functionKind()
{
    return {
        WorkloadKind::Function,
        [](const QString&) { return true; },
        [](const QString& typed, const Properties&) { return findFunction(typed); },
        [](const UserFile&, const std::string&) { return true; },
        [](const UserFile&, Properties given, std::optional<Index>) { return given; },
        [](FileCase each) -> std::unique_ptr<Workload> { return std::make_unique<FunctionWorkload>(std::move(each)); },
        translate("Plan", "A function runs only on %1. Choose one."),
        translate("Continuation", "This run needs the function %1, from a file that has not changed since. Add it, "
                                  "or name it with --function.")};
}

PrepareRequest pythonRequestFor(const FileCase& fileCase)
{
    const UserFile& file = fileCase.file;
    Json particulars;
    particulars[std::string(traitsOf(file.kind).name)] = {{"file", file.path.toStdString()},
                                                          {"name", file.name},
                                                          {"hash", file.hash},
                                                          {"parameters", fileCase.arguments}};
    return {fileCase.text(), fileCase.pass, jsonText(particulars)};
}

UserFile findFunction(const QString& typed)
{
    const qsizetype colon = typed.lastIndexOf(u':');
    const QString path = typed.left(colon);
    const QString name = typed.mid(colon + 1);
    if (colon < 1 || !isIdentifier(name))
        throw InputError(
            translate("Functions", "A function is given as FILE.py:NAME, not as '%1'.").arg(typed.toStdString()));
    const QByteArray content = contentOf(path);
    // Only Python can tell whether a name that does occur is a function, since it may be assigned or imported.
    const QRegularExpression word("\\b" + name + "\\b|import +\\*", QRegularExpression::UseUnicodePropertiesOption);
    if (!QString::fromUtf8(content).contains(word)) {
        const std::vector<std::string> known = functionsIn(path);
        throw InputError(
            translate("Functions", "'%1' has no function '%2'.").arg(path.toStdString(), name.toStdString()) +
            (known.empty() ? "" : ' ' + suggestion(name.toStdString(), known)));
    }
    return {QFileInfo(path).absoluteFilePath(), name.toStdString(),
            QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex().left(fileHashLength).toStdString()};
}

std::vector<std::string> functionsIn(const QString& path)
{
    static const QRegularExpression definition(R"(^def +(\p{L}[\p{L}\p{N}_]*) *[(\[])",
                                               QRegularExpression::MultilineOption);
    QStringList all;
    for (const QRegularExpressionMatch& match : definition.globalMatch(QString::fromUtf8(contentOf(path))))
        all << match.captured(1);
    all.removeDuplicates();
    const QString suffix = "_inputs";
    std::vector<std::string> names;
    for (const QString& name : all) {
        if (!name.endsWith(suffix) || !all.contains(name.chopped(suffix.size())))
            names.push_back(name.toStdString());
    }
    return names;
}

} // namespace layerbench
