/// Two profiles side by side, by the user's own names, to show which nodes make the difference.
#pragma once

#include "core/protocol/profile.h"

#include <array>

namespace layerbench {

/// The nodes of each side that do the same part of the model. Where one runtime fuses what the other does not, that is
/// several. All nodes of a kind other than Work make one line.
struct ProfileLine
{
    struct Side
    {
        std::vector<const ProfileNode*> nodes; ///< the costliest first
        double nanoseconds = 0;
    };

    NodeKind kind = NodeKind::Work;
    std::array<Side, 2> sides;

    /// The second's time less the first's.
    double difference() const { return sides[1].nanoseconds - sides[0].nanoseconds; }
    /// Those of both sides, the costliest first.
    std::vector<const ProfileNode*> nodes() const;
};

/// The largest difference first. With an empty profile on one side, that is the other's costliest line. The lines point
/// into the profiles.
std::vector<ProfileLine> lineUp(const Profile& first, const Profile& second);

double totalOf(const Profile& profile);
double timeIn(const Profile& profile, NodeKind kind);

} // namespace layerbench
