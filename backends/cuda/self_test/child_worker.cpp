#include "backends/cuda/self_test/child_worker.h"

#include "core/protocol/codec.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <utility>

namespace layerbench::cuda {
namespace {

std::atomic<pid_t> latestChild = 0;

class ChildWorker
{
public:
    explicit ChildWorker(std::chrono::seconds patience) : m_patience(patience)
    {
        // Unlike a pipe, a socket can be written without a signal when its reader has died.
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw Failure(Status::Failed, {reasons::cannotStart, std::strerror(errno)});
        m_socket = ends[0];
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
            posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
        std::string program = std::filesystem::read_symlink("/proc/self/exe");
        const std::array<char*, 2> arguments{program.data(), nullptr};
        const int error = posix_spawn(&m_process, program.c_str(), &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (error != 0) {
            close(m_socket);
            throw Failure(Status::Failed, {reasons::cannotStart, std::strerror(error)});
        }
        latestChild = m_process;
    }
    ChildWorker(const ChildWorker&) = delete;
    ChildWorker& operator=(const ChildWorker&) = delete;

    ~ChildWorker()
    {
        // It gets a moment to end by itself, which closes its side, so that compute-sanitizer can sum up.
        shutdown(m_socket, SHUT_WR);
        pollfd wait{m_socket};
        TEMP_FAILURE_RETRY(poll(&wait, 1, 3000));
        close(m_socket);
        end();
    }

    Reply ask(const Request& request)
    {
        // The first request loads the libraries, which the driver may have to compile for.
        const std::chrono::seconds patience =
            std::holds_alternative<HelloRequest>(request) ? 3 * m_patience : m_patience;
        const std::string question = encodeRequest(request) + '\n';
        for (std::string_view rest = question; !rest.empty();) {
            const ssize_t sent = TEMP_FAILURE_RETRY(send(m_socket, rest.data(), rest.size(), MSG_NOSIGNAL));
            if (sent <= 0)
                throw death();
            rest.remove_prefix(sent);
        }
        std::string line;
        while (!line.ends_with('\n')) {
            pollfd wait{m_socket, POLLIN};
            if (TEMP_FAILURE_RETRY(poll(&wait, 1, static_cast<int>(std::chrono::milliseconds(patience).count()))) == 0)
                throw Failure(Status::Timeout,
                              {reasons::timeLimit, Message("No reply in %1 s.").arg(patience.count())});
            std::array<char, 65536> bytes{};
            const ssize_t count = TEMP_FAILURE_RETRY(read(m_socket, bytes.data(), bytes.size()));
            if (count <= 0)
                throw death();
            line.append(bytes.data(), count);
        }
        line.pop_back();
        return decodeReply(line);
    }

private:
    /// Gives the status of waitpid. A process that is already ending keeps its own.
    int end()
    {
        int status = 0;
        if (const pid_t process = std::exchange(m_process, 0)) {
            kill(process, SIGKILL);
            latestChild = 0;
            TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
        }
        return status;
    }

    Failure death()
    {
        const int status = end();
        const std::string how = WIFSIGNALED(status) ? Message("Signal %1.").arg(WTERMSIG(status))
                                                    : Message("Exit status %1.").arg(WEXITSTATUS(status));
        return {Status::Crashed, {reasons::workerDied, how}};
    }

    std::chrono::seconds m_patience;
    int m_socket = -1;
    pid_t m_process = 0;
};

} // namespace

void killChildWorker()
{
    if (const pid_t process = latestChild)
        kill(process, SIGKILL);
}

conformance::Conversation startChildWorker(std::chrono::seconds patience)
{
    return [worker = std::make_shared<ChildWorker>(patience)](const Request& request) { return worker->ask(request); };
}

} // namespace layerbench::cuda
