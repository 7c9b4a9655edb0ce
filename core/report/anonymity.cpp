#include "core/report/anonymity.h"

#include <QRegularExpression>
#include <QStringList>

#include <functional>
#include <utility>

namespace layerbench {
namespace {

using Visitor = std::function<void(std::string&)>;

void visit(Properties& properties, const Visitor& visitor)
{
    for (const auto& [oldKey, oldValue] : std::exchange(properties, {})) {
        std::string key = oldKey;
        std::string value = oldValue;
        visitor(key);
        visitor(value);
        properties.emplace(key, value);
    }
}

/// The environment in "jax@alice" is named after a folder, which may be a home folder. The library's name must stay.
void visitEnvironment(std::string& backend, const Visitor& visitor)
{
    const std::size_t at = backend.find('@');
    if (at == std::string::npos)
        return;
    std::string environment = backend.substr(at + 1);
    visitor(environment);
    backend = backend.substr(0, at + 1) + environment;
}

/// Every text that a user, a worker or another tool is free to choose.
void visitTexts(Report& report, const Visitor& visitor)
{
    for (std::string* text : {&report.name, &report.command, &report.machine.system})
        visitor(*text);
    visit(report.tags, visitor);
    for (auto& [oldName, properties] : std::exchange(report.backends, {})) {
        std::string name = oldName;
        visitEnvironment(name, visitor);
        visit(properties, visitor);
        report.backends.emplace(name, std::move(properties));
    }
    for (Reason& warning : report.warnings)
        visitor(warning.detail);
    for (Report& source : report.sources)
        visitTexts(source, visitor);
    for (Result& result : report.results) {
        visitEnvironment(result.contender.backend, visitor);
        visit(result.columns, visitor);
        for (std::string* text : {&result.caseDetail, &result.contender.source, &result.reason.detail})
            visitor(*text);
        for (Reason& warning : result.warnings)
            visitor(warning.detail);
        visitor(result.function);
        if (result.model)
            visitor(result.model->fileName);
        if (result.isImported() || result.isFunction())
            visitor(result.caseText);
        if (result.check)
            visitor(result.check->reason);
        if (result.workerEnd) {
            visitor(result.workerEnd->standardOutput);
            visitor(result.workerEnd->standardError);
        }
    }
}

void takeHosts(Report& report, QStringList& hosts)
{
    const QString host = QString::fromStdString(std::exchange(report.machine.host, {}));
    hosts << host << host.section(u'.', 0, 0);
    report.unknownKeys.clear();
    for (Result& result : report.results)
        result.unknownKeys.clear();
    for (Report& source : report.sources)
        takeHosts(source, hosts);
}

/// Each name becomes `stem` and a number, so that what differed still differs.
void replaceNames(Report& report, QStringList names, const QString& stem)
{
    names.removeAll(QString());
    names.removeDuplicates();
    if (names.empty())
        return;
    QStringList patterns(names.size());
    std::ranges::transform(names, patterns.begin(),
                           [](const QString& name) { return QRegularExpression::escape(name); });
    std::ranges::sort(patterns, std::greater(), [](const QString& pattern) { return pattern.size(); });
    const QRegularExpression anyName(R"((?<![\p{L}\p{N}])(?:)" + patterns.join(u'|') + R"()(?![\p{L}\p{N}]))");
    visitTexts(report, [&](std::string& text) {
        const QString old = QString::fromStdString(text);
        QString replaced;
        qsizetype end = 0;
        for (const QRegularExpressionMatch& match : anyName.globalMatch(old)) {
            replaced +=
                old.mid(end, match.capturedStart() - end) + stem + QString::number(names.indexOf(match.captured()) + 1);
            end = match.capturedEnd();
        }
        if (end > 0)
            text = (replaced + old.mid(end)).toStdString();
    });
}

} // namespace

Report withoutNames(Report report)
{
    QStringList hosts;
    takeHosts(report, hosts);
    QStringList users{qEnvironmentVariable("USER"), qEnvironmentVariable("LOGNAME")};
    static const QRegularExpression home(R"([/\\](?:home|Users)[/\\]+([^/\\\s'":]+))");
    visitTexts(report, [&](const std::string& text) {
        for (const QRegularExpressionMatch& match : home.globalMatch(QString::fromStdString(text)))
            users << match.captured(1);
    });
    replaceNames(report, hosts, "host");
    replaceNames(report, users, "user");
    return report;
}

} // namespace layerbench
