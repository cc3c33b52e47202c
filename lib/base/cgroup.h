/* The limits that Slurm, Docker or systemd put on this process through Linux's control groups. */
#pragma once

/* Each is read once, and is INFINITY if there is no limit. A quota may be a fraction of a core. */
double cgroup_cores(void);
double cgroup_bytes(void);

/* For tests: looks for proc/ and sys/ in this folder. Call it before the others. */
void cgroup_use_root(const char *folder);
