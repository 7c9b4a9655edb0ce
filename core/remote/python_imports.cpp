#include "core/remote/python_imports.h"

#include <QDir>
#include <QRegularExpression>

namespace layerbench {
namespace {

/// "a.b" for `import a.b`, and both ".a" and ".a.b" for `from .a import b`.
QStringList moduleNamesIn(QString code)
{
    static const QRegularExpression comment("#[^\n]*");
    static const QRegularExpression statement(
        R"((?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^\n;]*))",
        QRegularExpression::MultilineOption | QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression item(R"((?:\A\(?|,)\s*([\w.]+))", QRegularExpression::UseUnicodePropertiesOption);
    code.replace("\r\n", "\n").remove(comment).replace("\\\n", " ");
    QStringList names;
    for (const QRegularExpressionMatch& match : statement.globalMatch(code)) {
        QString package = match.captured(1);
        if (!package.isEmpty()) {
            names << package;
            package += package.endsWith(u'.') ? "" : ".";
        }
        for (const QRegularExpressionMatch& each : item.globalMatch(match.captured(2)))
            names << package + each.captured(1);
    }
    return names;
}

/// Of the module, and of the packages on the way to it.
QStringList filesOfModule(QString name, const QString& importer, const QString& root)
{
    QString place = name.startsWith(u'.') ? importer : root;
    for (; name.startsWith(u'.'); name.remove(0, 1))
        place += "/..";
    QStringList files;
    for (const QString& part : name.split(u'.', Qt::SkipEmptyParts)) {
        place = QDir::cleanPath(place + u'/' + part);
        files << place + "/__init__.py" << place + ".py";
    }
    files.removeIf([&](const QString& file) { return !file.startsWith(root) || !QFileInfo(file).isFile(); });
    return files;
}

} // namespace

QStringList importedNeighboursOf(const QString& path)
{
    QStringList files{QDir::cleanPath(path)};
    const QString root = QFileInfo(files.front()).path() + u'/';
    for (qsizetype next = 0; next < files.size(); ++next) {
        QFile file(files[next]);
        if (!file.open(QIODevice::ReadOnly))
            continue;
        for (const QString& name : moduleNamesIn(QString::fromUtf8(file.readAll())))
            files << filesOfModule(name, file.fileName(), root);
        files.removeDuplicates();
    }
    return files.mid(1);
}

} // namespace layerbench
