/// Adds a machine to measure on, or changes or removes one.
#pragma once

#include "app/models/site_list.h"

#include <QDialog>

namespace layerbench {

class SiteDialog : public QDialog
{
    Q_OBJECT

public:
    /// Without the number of an entry, it adds one.
    SiteDialog(SiteList& sites, std::optional<std::size_t> number, QWidget* parent);
};

} // namespace layerbench
