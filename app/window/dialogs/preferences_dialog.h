/// Lets the user change the preferences.
#pragma once

#include <QDialog>

namespace layerbench {

/// Saves them when it is accepted.
class PreferencesDialog : public QDialog
{
    Q_OBJECT

public:
    explicit PreferencesDialog(QWidget* parent = nullptr);
};

} // namespace layerbench
