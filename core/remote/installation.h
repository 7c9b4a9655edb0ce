/// Takes a fresh link to where the agent runs: into an allocation if there is to be one, and through the user's cache.
#pragma once

#include "core/remote/link.h"
#include "core/remote/parcels.h"
#include "core/remote/site.h"
#include "core/run/scheduler.h"

namespace layerbench {

/// Throws SiteFailure, Stopped, and InputError for a file that cannot be read.
void startAgent(Link& link, const Site& site, const Shipment& shipment,
                const std::function<void(const Progress&)>& show);

/// The failure of an agent that has not answered, with its cause in plain words where that is the other system.
SiteFailure explained(const SiteFailure& failure);

} // namespace layerbench
