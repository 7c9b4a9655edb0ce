/// The list of open reports, where the user renames, hides and closes them.
#pragma once

#include <QWidget>

namespace layerbench {

struct Actions;
class Workspace;

/// Its current row is the workspace's current document.
class SourcesPanel : public QWidget
{
    Q_OBJECT

public:
    SourcesPanel(Workspace& workspace, const Actions& actions, QWidget* parent = nullptr);
};

} // namespace layerbench
