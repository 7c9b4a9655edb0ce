/// Folders that last as long as one run, in which workers keep what they have compiled from round to round.
#pragma once

#include "core/protocol/contender.h"

#include <QTemporaryDir>

#include <map>

namespace layerbench {

/// A run starts with empty ones and no two contenders share one, so a first call always holds the whole compilation.
class Scratch
{
public:
    /// Removes what killed runs have left behind long ago.
    Scratch();

    /// Empty where none can be made.
    QString folderOf(const Contender& contender);
    /// One that nobody else gets. Likewise.
    QString newFolder();

private:
    QTemporaryDir m_folder;
    std::map<Contender, QString> m_contenders;
    int m_count = 0;
};

} // namespace layerbench
