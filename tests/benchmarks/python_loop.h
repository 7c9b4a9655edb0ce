/// A script with plain loops, on the CPUs of a run. It prints an empty line when it is ready, and for each case's
/// number that it reads, a line of nanoseconds per call.
#pragma once

#include "core/host/topology.h"
#include "core/stats/summary.h"
#include "tests/keras/environment.h"

#include <QProcess>

namespace layerbench::testing {

class PythonLoop
{
public:
    PythonLoop(const QStringList& script, const std::vector<int>& cpus, bool pinsOpenMpThreads)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("OMP_NUM_THREADS", QString::number(cpus.size()));
        if (pinsOpenMpThreads)
            environment.insert("OMP_PROC_BIND", "true");
        m_process.setProcessEnvironment(environment);
        m_process.start("taskset",
                        QStringList{"--cpu-list", QString::fromStdString(cpuListText(cpus)), kerasPython()} + script);
        readLine();
    }
    PythonLoop(const PythonLoop&) = delete;
    PythonLoop& operator=(const PythonLoop&) = delete;

    ~PythonLoop()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    Samples times(std::size_t caseNumber)
    {
        m_process.write(QByteArray::number(qulonglong{caseNumber}) + '\n');
        Samples samples;
        for (const QByteArray& time : readLine().split(' '))
            samples.push_back(time.toDouble());
        return samples;
    }

private:
    QByteArray readLine()
    {
        while (!m_process.canReadLine()) {
            if (!m_process.waitForReadyRead(300'000))
                qFatal("The bare loop failed: %s", m_process.readAllStandardError().constData());
        }
        return m_process.readLine().trimmed();
    }

    QProcess m_process;
};

} // namespace layerbench::testing
