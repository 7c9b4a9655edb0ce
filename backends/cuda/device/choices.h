/// What set-up has chosen by timing. Each round has a fresh worker, and it must run what the first round has checked.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace layerbench::cuda {

class Choices
{
public:
    /// Takes over what earlier workers left in the folder. Without one, choices last as long as this process.
    explicit Choices(const std::string& folder);

    /// A question is one line that describes what is chosen among.
    std::optional<int> answerTo(const std::string& question) const;
    void keep(const std::string& question, int answer);
    /// The answer that is kept, or else that of `choose`.
    int answerTo(const std::string& question, const std::function<int()>& choose);

private:
    std::filesystem::path m_file;
    std::map<std::string, int> m_answers;
};

} // namespace layerbench::cuda
