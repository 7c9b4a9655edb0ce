/// The Linux calls for the machine as a whole, its memory, files and terminal.
#include "core/host/host.h"
#include "core/host/linux/system_files.h"

#include <QDir>
#include <QRegularExpression>
#include <QSysInfo>

#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

namespace layerbench {

namespace {

QStringList processorFlagsIn(const SystemFiles& files)
{
    return (files.field("/proc/cpuinfo", "flags") + u' ' + files.field("/proc/cpuinfo", "Features")).split(u' ');
}

/// Empty for a processor whose flags are of neither x86 nor Arm.
std::vector<std::string> nativeTypesIn(const SystemFiles& files)
{
    const QStringList flags = processorFlagsIn(files);
    const std::array<std::pair<const char*, QStringList>, 4> needs{
        {{"f32", {"sse2", "asimd"}},
         {"bf16", {"avx512_bf16", "amx_bf16", "bf16"}},
         {"f16", {"avx512_fp16", "amx_fp16", "asimdhp"}},
         {"int8", {"avx512_vnni", "avx_vnni", "amx_int8", "asimddp"}}}};
    std::vector<std::string> types;
    for (const auto& [type, anyOf] : needs) {
        if (std::ranges::any_of(anyOf, [&](const QString& flag) { return flags.contains(flag); }))
            types.emplace_back(type);
    }
    return types;
}

} // namespace

Machine Host::describe() const
{
    const SystemFiles files(m_root);
    return {.host = QSysInfo::machineHostName().toStdString(),
            .processor = files.field("/proc/cpuinfo", "model name").simplified().toStdString(),
            .architecture = QSysInfo::currentCpuArchitecture().toStdString(),
            .system = QSysInfo::prettyProductName().toStdString(),
            .logicalCores = static_cast<int>(std::thread::hardware_concurrency()),
            .memoryBytes = files.sizeField("/proc/meminfo", "MemTotal").value_or(0),
            .nativeTypes = nativeTypesIn(files)};
}

std::vector<std::string> Host::instructionSets() const
{
    static const QRegularExpression usedByCompilers(
        R"(\A(avx2?|avx_vnni|avx512(f|dq|cd|bw|vl|ifma|vbmi|_vbmi2|_vnni|_bitalg|_vpopcntdq|_bf16|_fp16)|bmi[12]|f16c|)"
        R"(fma|gfni|movbe|sse4_2|asimddp|asimdhp|atomics|bf16|i8mm|sve2?)\z)");
    std::vector<std::string> names;
    for (const QString& flag : processorFlagsIn(SystemFiles(m_root)).filter(usedByCompilers))
        names.push_back(flag.toStdString());
    return names;
}

QString Host::kernelAndProcessor()
{
    utsname names{};
    uname(&names);
    return QString("%1 %2").arg(names.sysname, names.machine);
}

std::map<QString, QString> Host::librariesOf(const QStringList& binaries)
{
    static const QRegularExpression found(R"(^\t(\S+) => (/.*) \(0x\w+\)$)", QRegularExpression::MultilineOption);
    QProcess lister;
    lister.start("ldd", binaries);
    if (!lister.waitForFinished())
        throw InputError("ldd: " + lister.errorString().toStdString());
    std::map<QString, QString> paths;
    for (const QRegularExpressionMatch& match : found.globalMatch(QFile::decodeName(lister.readAll())))
        paths.emplace(match.captured(1), match.captured(2));
    return paths;
}

void Host::preferLibrariesIn(const QString& folder)
{
    const QByteArray others = qgetenv("LD_LIBRARY_PATH");
    qputenv("LD_LIBRARY_PATH", QFile::encodeName(folder) + (others.isEmpty() ? "" : ":") + others);
}

bool Host::isVirtual() const
{
    return SystemFiles(m_root).field("/proc/cpuinfo", "flags").split(u' ').contains("hypervisor");
}

std::optional<std::int64_t> Host::availableMemory() const
{
    const SystemFiles files(m_root);
    std::optional<std::int64_t> available = files.sizeField("/proc/meminfo", "MemAvailable");
    for (const QString& group : files.controlGroups("memory")) {
        const std::optional<std::int64_t> newLimit = files.number(group + "/memory.max");
        const std::optional<std::int64_t> limit = newLimit ? newLimit : files.number(group + "/memory.limit_in_bytes");
        if (!limit)
            continue;
        // Cached files count as used, but give way.
        const std::int64_t used = files.field(group + "/memory.stat", newLimit ? "anon" : "total_rss").toLongLong();
        available = std::min(available.value_or(*limit), std::max<std::int64_t>(0, *limit - used));
    }
    return available;
}

bool Host::tryLock(int descriptor)
{
    // A file system without locks has no rival holder either.
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool Host::flushToDisk(int descriptor)
{
    return fdatasync(descriptor) == 0;
}

std::optional<int> Host::terminalColumns()
{
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || qgetenv("TERM") == "dumb")
        return std::nullopt;
    if (const pid_t foreground = tcgetpgrp(STDERR_FILENO); foreground > 0 && foreground != getpgrp())
        return std::nullopt;
    return size.ws_col > 0 ? size.ws_col : 80;
}

void Host::findBundledData()
{
    const QDir share(QFileInfo(QFileInfo("/proc/self/exe").canonicalFilePath()).path() + "/../share/layerbench");
    if (!share.exists("fonts.conf"))
        return;
    const auto offer = [](const char* variable, const QString& path) {
        if (qEnvironmentVariableIsEmpty(variable))
            qputenv(variable, QFile::encodeName(QDir::cleanPath(path)));
    };
    offer("FONTCONFIG_FILE", share.filePath("fonts.conf"));
    offer("FONTCONFIG_PATH", "/etc/fonts");
    offer("XLOCALEDIR", "/usr/share/X11/locale");
    const QString keyboards = "/usr/share/X11/xkb";
    offer("XKB_CONFIG_ROOT", QFileInfo::exists(keyboards) ? keyboards : share.path());
}

} // namespace layerbench
