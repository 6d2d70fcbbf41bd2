/* Sums a long vector over all ranks, and checks every sum. */
#include <mpi.h>
#include <stdio.h>

enum { LENGTH = 100000, ROUNDS = 5 };

int main(int count, char **words)
{
    static long own[LENGTH], sums[LENGTH];
    char host[MPI_MAX_PROCESSOR_NAME];
    int rank, ranks, length;

    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Get_processor_name(host, &length);
    for (long round = 0; round < ROUNDS; round++) {
        for (long i = 0; i < LENGTH; i++)
            own[i] = (i + round) * (rank + 1);
        MPI_Allreduce(own, sums, LENGTH, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
        for (long i = 0; i < LENGTH; i++) {
            if (sums[i] != (i + round) * ranks * (ranks + 1) / 2)
                MPI_Abort(MPI_COMM_WORLD, 3);
        }
    }
    printf("rank %d of %d on %s: the sums are right\n", rank, ranks, host);
    return MPI_Finalize();
}
