#include "core/remote/installation.h"

#include "core/host/files.h"
#include "core/host/host.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <QElapsedTimer>
#include <QFile>
#include <QRegularExpression>

namespace layerbench {
namespace {

/// In braces, so that no part of it runs unless all of it has arrived.
void sendScript(Link& link, const std::string& head, const QString& name)
{
    const std::string script = "{\n" + head + '\n' + readTextFile(":/remote/" + name) + "\n}";
    link.send(std::to_string(script.size()) + '\n' + script);
}

/// Of a line such as "system Linux x86_64".
QStringList wordsAfter(const char* first, const std::string& line)
{
    QStringList words = QString::fromStdString(line).split(u' ', Qt::SkipEmptyParts);
    if (words.empty() || words.takeFirst() != first)
        throw SiteFailure(translate("Sites", "Its answer cannot be read: %1").arg(singleLine(line.substr(0, 100))));
    return words;
}

std::string awaitAllocation(Link& link, const Site& site, const std::function<void(const Progress&)>& show)
{
    static const QRegularExpression queued(R"(job (\d+) queued)");
    sendScript(link, "set -- " + commandText(allocationCommand(site)), "allocate.sh");
    const auto start = std::chrono::steady_clock::now();
    const auto showWait = [&] {
        const std::string job = queued.match(link.remarks()).captured(1).toStdString();
        const Seconds waited = std::chrono::steady_clock::now() - start;
        show({.activity = job.empty()
                              ? translate("Sites", "asking Slurm").text()
                              : translate("Sites", "job %1 has waited %2 in Slurm's queue").arg(job, waitText(waited)),
              .stage = job.empty() ? Stage::Starting : Stage::Queued});
    };
    showWait();
    return link.receive(showWait);
}

void requireOurSystem(const QStringList& theirs)
{
    if (const QString system = theirs.join(u' '); system != Host::kernelAndProcessor()) {
        throw SiteFailure(
            translate("Sites", "It is a %1 machine, and this LayerBench is built for the architecture %2. "
                               "Measure with a LayerBench that is built there, and open its report here.")
                .arg(singleLine(system.left(80).toStdString()), Host::kernelAndProcessor().toStdString()));
    }
}

std::string definitionsOf(const Shipment& shipment)
{
    std::string text = "program=" + commandText({shipment.program}) + "\nparcels() {\n";
    for (const Parcel& each : shipment.parcels)
        text += "\"$1\" " + commandText({each.digest, QString::number(each.size), each.place, each.link}) + '\n';
    return text + '}';
}

void sendParcels(Link& link, const std::vector<const Parcel*>& parcels,
                 const std::function<void(const Progress&)>& show)
{
    constexpr qint64 block = 1 << 20;
    double total = 0;
    for (const Parcel* parcel : parcels)
        total += static_cast<double>(parcel->size);
    double sent = 0;
    QElapsedTimer sinceShown;
    for (const Parcel* parcel : parcels) {
        QFile file(parcel->source);
        if (!file.open(QIODevice::ReadOnly))
            failToRead(parcel->source, file.errorString().toStdString() + '.');
        for (qint64 left = parcel->size; left > 0;) {
            if (!sinceShown.isValid() || sinceShown.hasExpired(250)) {
                sinceShown.start();
                show({.activity = translate("Sites", "sending %1 of %2").arg(byteText(sent), byteText(total)),
                      .stage = Stage::Starting});
            }
            const QByteArray bytes = file.read(std::min(left, block));
            if (bytes.isEmpty())
                failToRead(parcel->source, translate("Sites", "It has changed while it was sent.").text());
            link.send({bytes.constData(), static_cast<std::size_t>(bytes.size())});
            left -= bytes.size();
            sent += static_cast<double>(bytes.size());
        }
    }
}

} // namespace

void startAgent(Link& link, const Site& site, const Shipment& shipment,
                const std::function<void(const Progress&)>& show)
{
    // A login node only passes bytes on, so its own system does not matter.
    const std::string first = link.receive();
    requireOurSystem(wordsAfter("system", site.slurm ? awaitAllocation(link, site, show) : first));
    sendScript(link, definitionsOf(shipment), "install.sh");
    const QStringList numbers = wordsAfter("lacks", link.receive());
    std::vector<const Parcel*> lacking;
    for (qsizetype number = 0; number < std::ssize(shipment.parcels); ++number) {
        if (numbers.contains(QString::number(number)))
            lacking.push_back(&shipment.parcels[number]);
    }
    sendParcels(link, lacking, show);
}

SiteFailure explained(const SiteFailure& failure)
{
    // The loader's and the shell's own words.
    static const QRegularExpression tooOld(R"(GLIBC_[\d.]+' not found|kernel too old|layerbench-agent: .*not found)");
    if (!QString::fromUtf8(failure.what()).contains(tooOld))
        return failure;
    return SiteFailure(translate("Sites",
                                 "Its system is too old for this build of LayerBench, or has no GNU C library. "
                                 "The packaged builds need glibc 2.34. %1")
                           .arg(failure.what()));
}

} // namespace layerbench
