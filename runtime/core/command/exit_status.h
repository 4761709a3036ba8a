// The status that the process will end with, as END phasers see it.
#pragma once

namespace katachi {

inline int exit_status = 0;

}  // namespace katachi
