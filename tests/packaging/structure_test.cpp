/// The folders keep their sizes, and their includes keep one direction.
#include <QDirIterator>
#include <QFile>
#include <QRegularExpression>
#include <QTest>

#include <map>
#include <set>

namespace {

/// Each may include only those before it. A sub-folder that is not listed belongs to its parent.
const QStringList& programLayers()
{
    // clang-format off
    static const QStringList layers{
        "core/text", "core/graph", "core/catalog", "core/protocol", "core/onnx", "core/check", "core/stats",
        "core/host", "core/workers", "core/report/data", "core/report/tables", "core/report/analysis",
        "core/report/explanations", "core/report/answers", "core/report/files",
        "core/compare", "core/history", "core/import", "core/planning", "core/run", "core/remote", "core/artifacts",
        "core/gpu_check", "app/startup", "app/agent", "app/jobs", "app/charts", "app/models", "app/export",
        "app/cli", "app/window"};
    // clang-format on
    return layers;
}

bool isIn(const QString& path, const QStringList& folders)
{
    return std::ranges::any_of(folders, [&](const QString& folder) { return path.startsWith(folder + u'/'); });
}

/// -1 for a file in none.
qsizetype layerOf(const QString& path)
{
    const QStringList& layers = programLayers();
    const auto layer = std::ranges::find_if(layers, [&](const QString& each) { return isIn(path, {each}); });
    return layer == layers.end() ? -1 : layer - layers.begin();
}

QString folderOf(const QString& path)
{
    return path.section(u'/', 0, -2);
}

using Edges = std::map<QString, std::set<QString>>;

/// Those that are in a circle or lead to one: what is left when all that depend on nothing are taken away in turn.
QStringList inCircles(Edges edges)
{
    const auto isFree = [&](const auto& node) {
        return std::ranges::none_of(node.second,
                                    [&](const QString& next) { return next != node.first && edges.contains(next); });
    };
    while (std::erase_if(edges, isFree) > 0) {
    }
    QStringList left;
    for (const auto& [node, next] : edges)
        left << node;
    return left;
}

} // namespace

class StructureTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const QDir root(SOURCE_FOLDER);
        const QRegularExpression include("^#include \"(\\w+/[^\"]+)\"", QRegularExpression::MultilineOption);
        for (const char* top : {"app", "backends", "core"}) {
            for (QDirIterator each(root.filePath(top), {"*.h", "*.cpp", "*.cu"}, QDir::Files,
                                   QDirIterator::Subdirectories);
                 each.hasNext();) {
                QFile file(each.next());
                QVERIFY(file.open(QIODevice::ReadOnly));
                const QString path = root.relativeFilePath(file.fileName());
                m_texts[path] = QString::fromUtf8(file.readAll());
                for (const QRegularExpressionMatch& match : include.globalMatch(m_texts[path]))
                    m_includes.emplace_back(path, match.captured(1));
            }
        }
        QCOMPARE_GT(m_includes.size(), 1000U);
    }

    void theProgramsLayersIncludeOnlyThoseBelowThem()
    {
        for (const auto& [from, to] : m_includes) {
            if (isIn(from, {"backends"}) || (folderOf(from) == "app" && !isIn(to, {"backends"})))
                continue;
            QVERIFY2(layerOf(to) >= 0 && layerOf(to) <= layerOf(from), qPrintable(from + " includes " + to));
        }
    }

    void aWorkerKnowsOpsAndTheProtocolButNoLayer()
    {
        for (const auto& [from, to] : m_includes) {
            QStringList allowed{"backends", "core/text", "core/graph", "core/protocol"};
            if (isIn(from, {"backends/onnxruntime"}))
                allowed << "core/onnx";
            // These two play the program's part.
            if (isIn(from, {"backends/conformance"}) || folderOf(from).endsWith("/self_test"))
                allowed << "core/catalog" << "core/check" << "core/stats";
            QVERIFY2(!isIn(from, {"backends"}) || isIn(to, allowed), qPrintable(from + " includes " + to));
        }
    }

    void noFoldersIncludeEachOtherInACircle()
    {
        QCOMPARE(inCircles({{"a", {"a", "b"}}, {"b", {"a"}}, {"c", {"d"}}}), QStringList({"a", "b"}));
        Edges folders;
        for (const auto& [from, to] : m_includes)
            folders[folderOf(from)].insert(folderOf(to));
        QCOMPARE(inCircles(folders), QStringList());
    }

    void noFolderHasMoreThanThirtyFiles()
    {
        std::map<QString, int> counts;
        for (const auto& [path, text] : m_texts)
            QVERIFY2(++counts[folderOf(path)] <= 30, qPrintable(folderOf(path)));
    }

    void onlyItsTableKnowsABackendByName()
    {
        const QRegularExpression name("^[^/\\n]*\"(onednn|eigen|cuda|onnxruntime|pytorch|jax|torch|tensorflow)\"",
                                      QRegularExpression::MultilineOption);
        QStringList files;
        for (const auto& [path, text] : m_texts) {
            if (!isIn(path, {"backends"}) && text.contains(name))
                files << path;
        }
        QCOMPARE(files, QStringList{"core/workers/backend_table.cpp"});
    }

private:
    std::map<QString, QString> m_texts;
    std::vector<std::pair<QString, QString>> m_includes;
};

QTEST_GUILESS_MAIN(StructureTest)
#include "structure_test.moc"
