/// The files that go to another machine, each with its place in the cache there. A place is named after the content.
#pragma once

#include "core/workers/user_file.h"

namespace layerbench {

struct Parcel
{
    QString source;
    QByteArray digest; ///< SHA-256, in hexadecimal
    qint64 size = 0;
    QString place;
    /// Of a part of the program. It is stored once, and linked into the folder of each build that has it.
    QString link;
};

struct Shipment
{
    std::vector<Parcel> parcels;
    QString program; ///< the folder that gets `bin`, `lib` and `share`
};

QString agentProgram(const QString& folder);

/// The agent and these workers of the folder, with their libraries. Throws InputError.
Shipment programShipment(const QString& folder, const std::vector<std::string>& workers);

/// Adds the file with all that belongs to it, and gives it as it will be called there. Throws InputError.
UserFile addUsersFile(Shipment& shipment, const UserFile& file);

} // namespace layerbench
