#include "backends/cuda/device/choices.h"

#include <fstream>

namespace layerbench::cuda {

Choices::Choices(const std::string& folder)
    : m_file(folder.empty() ? std::filesystem::path() : std::filesystem::path(folder) / "choices.txt")
{
    std::ifstream file(m_file);
    std::string question;
    for (int answer = 0; file >> answer && std::getline(file >> std::ws, question);)
        m_answers[question] = answer;
}

std::optional<int> Choices::answerTo(const std::string& question) const
{
    const auto kept = m_answers.find(question);
    return kept == m_answers.end() ? std::nullopt : std::optional(kept->second);
}

void Choices::keep(const std::string& question, int answer)
{
    m_answers[question] = answer;
    std::ofstream(m_file, std::ios::app) << answer << ' ' << question << '\n';
}

int Choices::answerTo(const std::string& question, const std::function<int()>& choose)
{
    if (!m_answers.contains(question))
        keep(question, choose());
    return m_answers[question];
}

} // namespace layerbench::cuda
