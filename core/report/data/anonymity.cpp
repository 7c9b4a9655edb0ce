#include "core/report/data/anonymity.h"

#include "core/workers/backend_table.h"

#include <QRegularExpression>
#include <QStringList>
#include <QSysInfo>

#include <functional>
#include <set>
#include <utility>

namespace layerbench {
namespace {

enum class TextKind {
    Prose,
    Source,  ///< the name of a source
    Program, ///< the path of a program
    Command, ///< another tool's name for a case, in which a path leads to a program
    Shell,   ///< likewise, but known to be a command line
    Node,    ///< the name of a model's node, whose slashes lead to no file
};

using TextVisitor = std::function<void(std::string& text, TextKind kind)>;

void visitProperties(Properties& properties, const TextVisitor& visitor)
{
    for (auto& [oldKey, value] : std::exchange(properties, {})) {
        std::string key = oldKey;
        visitor(value, key == "executable" ? TextKind::Program : TextKind::Prose);
        visitor(key, TextKind::Prose);
        properties.emplace(key, value);
    }
}

/// Of a backend that LayerBench knows, the visitor gets only the environment, such as "@nightly".
void visitBackend(std::string& backend, const TextVisitor& visitor)
{
    const BackendSpec* spec = findBackendSpec(backend);
    const std::size_t known = spec ? spec->id.size() : 0;
    std::string rest = backend.substr(known);
    visitor(rest, TextKind::Prose);
    backend = backend.substr(0, known) + rest;
}

void visitResult(Result& result, const TextVisitor& visitor)
{
    const auto visit = [&](std::initializer_list<std::string*> texts) {
        for (std::string* text : texts)
            visitor(*text, TextKind::Prose);
    };
    Contender& contender = result.contender;
    visitor(contender.source, TextKind::Source);
    visitBackend(contender.backend, visitor);
    visitProperties(result.columns, visitor);
    visit({&contender.feature, &contender.version, &result.caseDetail, &result.reason.detail, &result.usersFile,
           &result.implementation.text});
    if (result.isImported()) {
        const TextKind kind = result.importedFrom == "hyperfine" ? TextKind::Shell : TextKind::Command;
        visitor(result.caseText, kind);
        visitor(result.layer, kind);
        visit({&contender.device, &contender.mode, &contender.dataType});
    } else if (result.traits().isUsersFile() || (result.model && !result.model->fileName.empty())) {
        visit({&result.caseText, &result.layer});
    }
    for (Reason& warning : result.warnings)
        visit({&warning.detail});
    if (result.model) {
        visit({&result.model->fileName});
        for (ModelPart& part : result.model->parts) {
            for (std::string& name : part.names)
                visit({&name});
        }
    }
    if (result.variant)
        visit({&result.variant->name});
    visit({&result.profile.untold});
    for (ProfileNode& node : result.profile.nodes) {
        visitor(node.name, TextKind::Node);
        for (std::string& part : node.parts)
            visitor(part, TextKind::Node);
    }
    if (result.check)
        visit({&result.check->reason});
    if (result.workerEnd)
        visit({&result.workerEnd->standardOutput, &result.workerEnd->standardError});
}

/// The texts that a user, a worker or another tool is free to choose, and that so may hold any name.
void visitFreeTexts(Report& report, const TextVisitor& visitor)
{
    visitor(report.name, TextKind::Source);
    for (std::string* text : {&report.command, &report.programVersion, &report.machine.system})
        visitor(*text, TextKind::Prose);
    for (auto& [flag, values] : report.selection) {
        for (std::string& value : values)
            visitor(value, TextKind::Prose);
    }
    visitProperties(report.tags, visitor);
    for (auto& [oldName, properties] : std::exchange(report.backends, {})) {
        std::string name = oldName;
        visitBackend(name, visitor);
        visitProperties(properties, visitor);
        report.backends.emplace(name, std::move(properties));
    }
    for (Reason& warning : report.warnings)
        visitor(warning.detail, TextKind::Prose);
    for (Report& source : report.sources)
        visitFreeTexts(source, visitor);
    for (Result& result : report.results)
        visitResult(result, visitor);
}

/// Gives each name a stem and a number, so that what differed still differs.
class StandIns
{
public:
    explicit StandIns(QString stem) : m_stem(std::move(stem)) {}

    QString of(const QString& name)
    {
        return m_stem + QString::number(m_numbers.try_emplace(name, m_numbers.size() + 1).first->second);
    }

private:
    QString m_stem;
    std::map<QString, std::size_t> m_numbers;
};

void replaceMatches(std::string& text, const QRegularExpression& pattern,
                    const std::function<QString(const QRegularExpressionMatch&)>& replacementOf)
{
    if (text.empty())
        return;
    const QString old = QString::fromStdString(text);
    QString replaced;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(old)) {
        replaced += old.mid(end, match.capturedStart() - end) + replacementOf(match);
        end = match.capturedEnd();
    }
    if (end > 0)
        text = (replaced + old.mid(end)).toStdString();
}

/// As whole words, in any letter case. `before` and `after` are patterns for what must stand around one.
void replaceNames(Report& report, QStringList names, const QString& stem,
                  const QString& before = R"((?<![\p{L}\p{N}]))", const QString& after = R"((?![\p{L}\p{N}]))")
{
    names.removeAll(QString());
    names.removeDuplicates();
    if (names.empty())
        return;
    std::ranges::sort(names, std::greater(), [](const QString& name) { return name.size(); });
    for (QString& name : names)
        name = QRegularExpression::escape(name);
    const QRegularExpression anyName(before + "(?:" + names.join(u'|') + ')' + after,
                                     QRegularExpression::CaseInsensitiveOption);
    StandIns standIns(stem);
    visitFreeTexts(report, [&](std::string& text, TextKind) {
        replaceMatches(text, anyName,
                       [&](const QRegularExpressionMatch& match) { return standIns.of(match.captured()); });
    });
}

/// A path's `folder` with its last separator, and then its last `name`.
const QRegularExpression& pathPattern(TextKind kind)
{
    const auto patternWith = [](const char* relativeEnd) {
        const QString word = R"([^\s/\\'"`:;,=()<>\[\]{}|]+)";
        // A folder's name may hold a few spaces. A word that begins with a dash or a dot is the next argument.
        const QString rooted =
            R"((?:(?<![\w.~/\\)\]>])|(?<=-[IL]))(?:[A-Za-z]:|~\w*)?[/\\]+(?:%1(?: (?![-.~])%1){0,3}[/\\]+)%2)";
        const QString relative = R"((?<![\w.~/\\-])(?:%1[/\\]+)+%2)";
        return QRegularExpression(QString("(?<folder>%1|%2)(?<name>%3)?")
                                      .arg(rooted.arg(word, u"+"), relative.arg(word, QString(relativeEnd)), word),
                                  QRegularExpression::UseUnicodePropertiesOption);
    };
    // Only a file's suffix tells a relative path from "GB/s" or "copy/1024".
    static const QRegularExpression inProse = patternWith(R"((?=[\w.+-]*\w\.[A-Za-z]))");
    static const QRegularExpression inCommand = patternWith("");
    static const QRegularExpression whole(R"(\A(?<folder>.*[/\\])(?<name>.*))");
    if (kind == TextKind::Source || kind == TextKind::Program)
        return whole;
    return kind == TextKind::Shell ? inCommand : inProse;
}

/// A path keeps only the name of its file.
void replaceFolders(Report& report, const std::set<std::string>& folderSources)
{
    static const QRegularExpression fileName(R"(\w\.[A-Za-z])");
    static const QRegularExpression nameless(R"(\A[./\\]*\z)");
    StandIns standIns("folder");
    visitFreeTexts(report, [&](std::string& text, TextKind kind) {
        if (kind == TextKind::Source && folderSources.contains(text)) {
            text = standIns.of(QString::fromStdString(text) + u'/').toStdString();
            return;
        }
        if (kind == TextKind::Node || text.find_first_of("/\\") == std::string::npos)
            return;
        replaceMatches(text, pathPattern(kind), [&](const QRegularExpressionMatch& match) {
            const QString folder = match.captured("folder");
            const QString name = match.captured("name");
            if (folder.contains(nameless))
                return match.captured();
            const bool endsInFile = kind != TextKind::Prose || name.contains(fileName) || folder.endsWith("/bin/");
            return endsInFile ? standIns.of(folder) + u'/' + name : standIns.of(match.captured());
        });
    });
}

void takeHosts(Report& report, QStringList& hosts)
{
    hosts << QString::fromStdString(std::exchange(report.machine.host, {}));
    // As in ssh://me@gpu1:2222, or "gpu1 at 12:30" once a run has been kept.
    static const QRegularExpression aroundNames(R"(\Assh://|(?<=[\w\]]):\d+\z| .*)");
    if (report.isNamedAfterHost)
        hosts << QString::fromStdString(report.name).remove(aroundNames).split(u'@');
    report.unknownKeys.clear();
    for (Result& result : report.results)
        result.unknownKeys.clear();
    for (Report& source : report.sources)
        takeHosts(source, hosts);
}

QStringList usersIn(Report& report)
{
    QStringList users{qEnvironmentVariable("USER"), qEnvironmentVariable("LOGNAME")};
    static const QRegularExpression home(R"([/\\](?:home|Users)[/\\]+([^/\\\s'":]+))",
                                         QRegularExpression::CaseInsensitiveOption);
    visitFreeTexts(report, [&](const std::string& text, TextKind) {
        for (const QRegularExpressionMatch& match : home.globalMatch(QString::fromStdString(text)))
            users << match.captured(1);
    });
    return users;
}

/// Those that tell variants' files of one name apart, also as a command quotes them. They may hold any character.
QStringList variantFoldersIn(const Report& report)
{
    QStringList folders;
    for (const Result& result : report.results) {
        if (result.variant && result.traits().isUsersFile()) {
            QString folder = QString::fromStdString(result.variant->name).section(u'/', 0, -2);
            folders << folder;
            folders << folder.replace(u'\'', R"('\'')");
        }
    }
    return folders;
}

/// The environment in "jax@nightly" is named after its folder.
QStringList environmentsIn(const Report& report)
{
    static const QRegularExpression standIn(R"(\A(?:host|user)\d+\z)");
    QStringList names;
    const auto add = [&](std::string_view backend) {
        names << QString::fromStdString(std::string(BackendId::of(backend).environment)).remove(standIn);
    };
    for (const Result& result : report.results)
        add(result.contender.backend);
    for (const auto& [backend, properties] : report.backends)
        add(backend);
    for (const Report& source : report.sources)
        names << environmentsIn(source);
    return names;
}

} // namespace

Report withoutNames(Report report, const KnownNames& known)
{
    QStringList hosts{QSysInfo::machineHostName()};
    std::ranges::transform(known.hosts, std::back_inserter(hosts), &QString::fromStdString);
    takeHosts(report, hosts);
    for (const QString& host : QStringList(hosts)) {
        if (const QString first = host.section(u'.', 0, 0); first.toUInt() == 0) // an address's is only a number
            hosts << first;
    }
    const QStringList users = usersIn(report);
    std::set<std::string> namedAfterFolders(known.folderSources.begin(), known.folderSources.end());
    for (const Result& result : report.results) {
        // Each of burnbench's results is a file, and their folder makes the source.
        if (const std::string& name = report.sourceOf(result).name; result.importedFrom == "burnbench" && !name.empty())
            namedAfterFolders.insert(name);
    }
    replaceNames(report, variantFoldersIn(report), "folder", R"((?<![\p{L}\p{N}]))", "(?=/)");
    replaceFolders(report, namedAfterFolders);
    replaceNames(report, hosts, "host");
    replaceNames(report, users, "user");
    replaceNames(report, environmentsIn(report), "environment", "(?<=@)");
    return report;
}

} // namespace layerbench
