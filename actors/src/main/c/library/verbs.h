/* What the files of libibverbs and librdmacm share. */
#ifndef QPSIM_VERBS_H
#define QPSIM_VERBS_H

#include "qpsim.h"

#include <endian.h>
#include <infiniband/verbs.h>

/* The header puts macros in front of these. */
#undef ibv_query_port
#undef ibv_reg_mr
#undef ibv_reg_mr_iova
#undef ibv_get_device_list

#pragma GCC visibility push(hidden)

/* Beyond any profile's limits, and small enough for a message. */
enum { MOST_SGES = 64, MOST_INLINE = 2048 };

struct cq {
    /* An ibv_cq is the beginning of this. */
    struct ibv_cq_ex ex;
    /* One more than shared->completions when it was last seen to be empty. */
    uint64_t empty_at;
    uint32_t events_given, async_events_given;
    struct ibv_wc current;
};

struct srq {
    struct ibv_srq verbs;
    uint32_t number, max_sge, events_given;
};

struct batch;

struct qp {
    struct ibv_qp_ex ex;
    struct ibv_qp_init_attr made_with;
    bool is_extended;
    uint32_t events_given;
    /* What ibv_wr_start has begun. */
    struct batch *batch;
};

/* objects.c */

/* How many events of each kind the program has taken and not acknowledged. */
extern struct unacknowledged {
    int completions, connections, asyncs;
} unacknowledged;

/* Returns the object; or frees it, sets errno and returns NULL. */
void *made(void *object, int error);
/* Asks qpsim to destroy it, and if it does, retires it. Returns 0 or an errno, and sets errno. */
int destroy(const char *operation, void *object);

/* Waits for an event of a channel or a device, unless its descriptor does not block. A connection request makes an id
 * of the spare. Returns 0 or an errno. */
int take_event(struct message *m, const char *operation, void *source, int fd, void *spare);

static inline int with_errno(int error)
{
    errno = error ? error : errno;
    return error;
}

/* address.c */

void put_path(struct message *m, const struct ibv_ah_attr *path);
void get_path(struct message *m, struct ibv_ah_attr *path);
void put_gid(struct message *m, const union ibv_gid *gid);
void get_gid(struct message *m, union ibv_gid *gid);

/* qp.c. Returns the mask. */
int get_qp_attributes(struct message *m, struct ibv_qp_attr *attributes);

/* Each file sets the calls that the header makes through a context. */
void offer_memory(struct verbs_context *context);
void offer_cqs(struct verbs_context *context);
void offer_qps(struct verbs_context *context);
void offer_srqs(struct verbs_context *context);
void offer_posting(struct verbs_context *context);
void offer_refusals(struct verbs_context *context);
void offer_batches(struct ibv_qp_ex *qp);

#pragma GCC visibility pop

#endif
