/// The files of a GPU check: a summary and ordinary reports. They are written at every change, since the machine may
/// be taken away at any time. They are meant for strangers, so they name no host, user or folder.
#pragma once

#include "core/report/data/report.h"

#include <QString>

#include <functional>

namespace layerbench {

class Findings
{
public:
    enum class Form { Folder, Zip };

    /// `echo` gets each line of the summary too. Nothing is written before the first one, but this throws InputError
    /// if that would fail; and so do the other two.
    Findings(QString path, Form form, std::function<void(const std::string&)> echo);

    void say(const std::string& line);
    /// In place of an earlier report of that name.
    void keep(const std::string& name, const Report& report);

private:
    void write(const std::string& changed) const;

    QString m_path;
    Form m_form;
    std::function<void(const std::string&)> m_echo;
    std::map<std::string, std::string> m_files;
};

} // namespace layerbench
