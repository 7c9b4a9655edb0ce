/// A real sshd on loopback, with keys of its own. Each of its hosts has a home that starts empty.
#pragma once

#include "core/host/files.h"
#include "core/host/linux/system_files.h"
#include "core/remote/site.h"
#include "tests/support/programs.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

#include <netinet/in.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace layerbench::testing {

/// From the environment of `packaging/dev test`, or else the system's. Empty where there is none.
inline QString serverProgram(const QString& name)
{
    const QStringList folders{QFileInfo(programPath()).path() + "/../hosts/bin", "/usr/sbin", "/usr/bin"};
    return QFileInfo(QStandardPaths::findExecutable(name, folders)).canonicalFilePath();
}

inline int freePort()
{
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    if (bind(probe, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
        getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size) != 0)
        qFatal("There is no free port on loopback.");
    close(probe);
    return ntohs(address.sin_port);
}

/// It ends with the test, however that ends.
class Daemon : public QProcess
{
public:
    explicit Daemon(const QStringList& command,
                    const QProcessEnvironment& variables = QProcessEnvironment::systemEnvironment())
    {
        setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
        setProcessEnvironment(variables);
        setStandardOutputFile(nullDevice());
        start(command.front(), command.mid(1));
        if (!waitForStarted())
            qFatal("%s: %s", qPrintable(command.front()), qPrintable(errorString()));
    }
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;
    ~Daemon() override
    {
        terminate();
        waitForFinished();
    }
};

/// Those whose environment has this entry, such as a home that a test has made.
inline std::vector<pid_t> processesWith(const QString& variable)
{
    std::vector<pid_t> found;
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (QFile file("/proc/" + id + "/environ");
            file.open(QIODevice::ReadOnly) && ('\0' + file.readAll()).contains('\0' + variable.toUtf8() + '\0'))
            found.push_back(id.toInt());
    }
    return found;
}

/// Its hosts are `alpha` and `beta`; `behind`, which is reached by a jump; `stranger`, whose key is not known; and
/// `gone`.
class SshServer
{
public:
    SshServer()
    {
        for (const char* key : {"host_key", "user_key"})
            QProcess::execute(serverProgram("ssh-keygen"),
                              {"-q", "-t", "ed25519", "-N", "", "-C", "", "-f", path(key)});
        writeFile(path("known_hosts"), "test " + readTextFile(path("host_key.pub")));
        const QString settings = QString("ListenAddress 127.0.0.1:%1\nHostKey %2\nAuthorizedKeysFile %3\nPidFile none\n"
                                         "StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
                                         "PermitUserRC no\nAcceptEnv *\nPermitOpen 127.0.0.1:%1\nMaxStartups 100\n")
                                     .arg(QString::number(m_port), path("host_key"), path("user_key.pub"));
        // sshd sets these two itself, whatever a client asks for. The real home's start-up files are left out.
        const std::string session =
            "SetEnv HOME=" + m_folder.path().toStdString() +
            "\nForceCommand export HOME=\"$OUR_HOME\" PATH=\"${OUR_PATH:-/usr/bin:/bin}\"; cd && "
            "eval \"$SSH_ORIGINAL_COMMAND\"\n";
        writeFile(path("sshd_config"), settings.toStdString() + session);
        for (const char* host : {"alpha", "beta", "behind", "stranger"})
            setVariables(host, {});
        m_daemon.emplace(asRoot() +
                         QStringList{serverProgram("sshd"), "-D", "-E", path("log"), "-f", path("sshd_config")});
        const auto log = [this] { return SystemFiles().text(path("log")); }; // empty until it has started
        if (!QTest::qWaitFor([&] { return log().contains("listening"); }, 20'000))
            qFatal("sshd has not started: %s %s", qPrintable(log()), m_daemon->readAllStandardError().constData());
    }

    static bool isInstalled() { return !serverProgram("sshd").isEmpty(); }

    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Odd, since no path may reach a shell unquoted.
    QString home(const QString& host) const { return path(host + "'s home $x"); }
    QString cache(const QString& host) const { return home(host) + "/.cache/layerbench/hosts"; }
    std::vector<pid_t> processesOn(const QString& host) const { return processesWith("HOME=" + home(host)); }

    /// For LAYERBENCH_SSH.
    QString command() const
    {
        return QString::fromStdString(commandText({serverProgram("ssh"), "-F", path("config")}));
    }

    /// Each as NAME=VALUE.
    void setVariables(const QString& host, const QStringList& variables)
    {
        QDir().mkpath(home(host));
        m_variables[host] = QStringList{"OUR_HOME=" + home(host)} + variables;
        m_variables[host].replaceInStrings(QRegularExpression("^PATH="), "OUR_PATH=");
        QString text = "Host gone\n Port 1\nHost stranger\n HostKeyAlias other\nHost behind\n ProxyJump alpha\n";
        for (const auto& [name, all] : m_variables)
            text += "Host " + name + "\n SetEnv \"" + all.join("\" \"") + "\"\n";
        text +=
            QString(
                "Host *\n HostName 127.0.0.1\n Port %1\n IdentityFile %2\n IdentitiesOnly yes\n IdentityAgent none\n"
                " UserKnownHostsFile %3\n GlobalKnownHostsFile /dev/null\n HostKeyAlias test\n BatchMode yes\n")
                .arg(QString::number(m_port), path("user_key"), path("known_hosts"));
        writeFile(path("config"), text.toStdString());
    }

private:
    /// Under root, sshd wants a user and a folder of its own. It gets them in a view of the files that only it has.
    QStringList asRoot() const
    {
        if (geteuid() != 0 || (getpwnam("sshd") && QFileInfo::exists("/var/empty")))
            return {};
        writeFile(path("passwd"), readTextFile("/etc/passwd") + "sshd:x:65533:65534::/var/empty:/bin/false\n");
        return {"unshare",
                "--mount",
                "sh",
                "-c",
                R"(mount --bind "$0" /etc/passwd && mount -t tmpfs none /var && mkdir -p /var/empty && exec "$@")",
                path("passwd")};
    }

    QTemporaryDir m_folder;
    int m_port = freePort();
    std::map<QString, QStringList> m_variables;
    std::optional<Daemon> m_daemon;
};

} // namespace layerbench::testing
