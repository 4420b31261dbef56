/* A PostgreSQL that was built on an old glibc, as conda-forge's is, includes this header. glibc 2.26 dropped it. */
#include <locale.h>
