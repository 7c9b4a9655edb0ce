#include "core/gpu_check/findings.h"

#include "core/host/files.h"
#include "core/report/data/anonymity.h"
#include "core/report/files/report_json.h"
#include "core/text/strings.h"

#include <QDir>

#include <archive.h>
#include <archive_entry.h>

#include <ctime>

namespace layerbench {
namespace {

constexpr auto summaryFile = "summary.txt";

std::string lineWithoutNames(const std::string& line)
{
    Report carrier;
    carrier.warnings = {{.detail = line}};
    return withoutNames(carrier).warnings.front().detail;
}

std::string zipped(const std::map<std::string, std::string>& files)
{
    std::string bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
    const auto require = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN)
            throw std::runtime_error(archive_error_string(zip.get()));
    };
    const auto append = [](archive*, void* target, const void* block, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    require(archive_write_set_format_zip(zip.get()));
    require(archive_write_set_bytes_in_last_block(zip.get(), 1));
    require(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr));
    for (const auto& [name, content] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), std::ssize(content));
        archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
        require(archive_write_header(zip.get(), entry.get()));
        require(archive_write_data(zip.get(), content.data(), content.size()));
    }
    require(archive_write_close(zip.get()));
    return bytes;
}

} // namespace

Findings::Findings(QString path, Form form, std::function<void(const std::string&)> echo)
    : m_path(std::move(path)), m_form(form), m_echo(std::move(echo))
{
    if (form == Form::Folder)
        QDir().mkpath(m_path);
    requireWritable(form == Form::Folder ? QDir(m_path).filePath(summaryFile) : m_path);
}

void Findings::say(const std::string& line)
{
    const std::string indent(std::min(line.find_first_not_of(' '), line.size()), ' ');
    const std::string plain = indent + lineWithoutNames(singleLine(line.substr(indent.size())));
    m_files[summaryFile] += plain + '\n';
    write(summaryFile);
    m_echo(plain);
}

void Findings::keep(const std::string& name, const Report& report)
{
    m_files[name] = reportText(withoutNames(report));
    write(name);
}

void Findings::write(const std::string& changed) const
{
    if (m_form == Form::Zip)
        writeFile(m_path, zipped(m_files));
    else
        writeFile(QDir(m_path).filePath(QString::fromStdString(changed)), m_files.at(changed));
}

} // namespace layerbench
