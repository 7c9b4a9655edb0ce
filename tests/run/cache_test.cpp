/// The cache stays within its limit, and keeps what was used last.
#include "core/host/cache.h"
#include "core/host/folders.h"

#include <QDateTime>
#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace layerbench;

namespace {

constexpr qint64 limit = 200'000;
const std::string content(10'000, 'x');

QFileInfoList filesIn(const QString& name)
{
    return QDir(cacheFolder(name)).entryInfoList(QDir::Files);
}

qint64 bytesIn(const QString& name)
{
    qint64 bytes = 0;
    for (const QFileInfo& file : filesIn(name))
        bytes += file.size();
    return bytes;
}

/// A file system's clock is too coarse to order writes that follow each other at once.
void letAMinutePass(const QString& name)
{
    for (const QFileInfo& info : filesIn(name)) {
        QFile file(info.filePath());
        QVERIFY(file.open(QIODevice::ReadOnly) &&
                file.setFileTime(info.lastModified().addSecs(-60), QFile::FileModificationTime));
    }
}

} // namespace

class CacheTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_home;

private slots:
    void initTestCase() { qputenv("XDG_CACHE_HOME", m_home.path().toUtf8()); }

    void theEntryThatWasUsedLongestAgoGoesFirst()
    {
        const auto entry = [](int number) { return CacheEntry("answers", QByteArray::number(number), limit); };
        for (int number = 0; number < 50; ++number) {
            entry(number).write(content);
            QVERIFY(entry(0).read() == content);
            QCOMPARE_LE(bytesIn("answers"), limit);
            letAMinutePass("answers");
        }
        QVERIFY(!entry(1).read() && entry(40).read() && entry(49).read());
    }

    void anEntryBeyondTheLimitPushesNothingOut()
    {
        const CacheEntry small("large", "small", limit);
        small.write(content);
        CacheEntry("large", "large", limit).write(std::string(limit, 'x'));
        QVERIFY(small.read() && filesIn("large").size() == 1);
    }

    void aFolderThatOthersFillIsTrimmed()
    {
        for (int number = 0; number < 50; ++number)
            CacheEntry("others", QByteArray::number(number)).write(content);
        QCOMPARE(boundedCacheFolder("others", limit), cacheFolder("others"));
        QVERIFY(bytesIn("others") <= limit && bytesIn("others") > limit / 2);
    }
};

QTEST_GUILESS_MAIN(CacheTest)
#include "cache_test.moc"
