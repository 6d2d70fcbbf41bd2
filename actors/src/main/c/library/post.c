/* Posting lists of requests. A message takes as many as fit, and its answer says how many were posted. */
#include "verbs.h"

/* The most that one request can take. */
enum { REQUEST_WORDS = 16 + 3 * MOST_SGES + MOST_INLINE / 8 };

static bool put_sges(struct message *m, const struct ibv_sge *sges, int count)
{
    PUT(m, count);
    if (count < 0 || count > MOST_SGES)
        return false;
    for (int i = 0; i < count; i++)
        PUT(m, sges[i].addr, sges[i].length, sges[i].lkey);
    return true;
}

/* qpsim refuses by the lengths what is too long to be copied here. */
static void put_inline(struct message *m, const struct ibv_send_wr *wr)
{
    char bytes[MOST_INLINE];
    size_t length = 0;

    for (int i = 0; i < wr->num_sge && wr->sg_list[i].length <= sizeof bytes - length; i++) {
        if (wr->sg_list[i].length)
            memcpy(bytes + length, POINTER(wr->sg_list[i].addr), wr->sg_list[i].length);
        length += wr->sg_list[i].length;
    }
    put_bytes(m, bytes, length);
}

static void put_send(struct message *m, const struct ibv_qp *qp, const struct ibv_send_wr *wr)
{
    const struct ibv_mw_bind_info *range = &wr->bind_mw.bind_info;
    bool has_payload = wr->opcode != IBV_WR_BIND_MW && wr->opcode != IBV_WR_LOCAL_INV;

    PUT(m, wr->wr_id, wr->send_flags, wr->opcode);
    if (wr->opcode == IBV_WR_BIND_MW)
        PUT(m, ID(wr->bind_mw.mw), wr->bind_mw.rkey, ID(range->mr), range->addr, range->length, range->mw_access_flags);
    else if (wr->opcode == IBV_WR_ATOMIC_CMP_AND_SWP || wr->opcode == IBV_WR_ATOMIC_FETCH_AND_ADD)
        PUT(m, wr->wr.atomic.remote_addr, wr->wr.atomic.rkey, wr->wr.atomic.compare_add, wr->wr.atomic.swap);
    else
        PUT(m, wr->wr.rdma.remote_addr, wr->wr.rdma.rkey, be32toh(wr->imm_data), wr->invalidate_rkey);
    if (has_payload && qp->qp_type == IBV_QPT_UD)
        PUT(m, ID(wr->wr.ud.ah), wr->wr.ud.remote_qpn, wr->wr.ud.remote_qkey);
    if (has_payload && qp->qp_type == IBV_QPT_XRC_SEND)
        PUT(m, wr->qp_type.xrc.remote_srqn);
    if (has_payload && put_sges(m, wr->sg_list, wr->num_sge) && (wr->send_flags & IBV_SEND_INLINE))
        put_inline(m, wr);
}

static void put_receive(struct message *m, const void *queue, const struct ibv_recv_wr *wr)
{
    (void)queue;
    PUT(m, wr->wr_id);
    put_sges(m, wr->sg_list, wr->num_sge);
}

#define POST_ALL(operation, queue, put, wr, bad) \
    ({ \
        struct message m; \
        int error = 0; \
        while ((wr) && !error) { \
            begin(&m, operation); \
            PUT(&m, ID(queue)); \
            for (__typeof__(wr) next = (wr); next && m.size < MESSAGE_WORDS - REQUEST_WORDS; next = next->next) \
                put(&m, queue, next); \
            error = exchange(&m); \
            for (uint64_t posted = get(&m); posted && (wr); posted--) \
                (wr) = (wr)->next; \
        } \
        if (error) \
            *(bad) = (wr); \
        else \
            progress(); \
        with_errno(error); \
    })

static int post_send(struct ibv_qp *qp, struct ibv_send_wr *wr, struct ibv_send_wr **bad)
{
    ENTER_AS("ibv_post_send");
    return POST_ALL("post_send", qp, put_send, wr, bad);
}

static int post_recv(struct ibv_qp *qp, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad)
{
    ENTER_AS("ibv_post_recv");
    return POST_ALL("post_recv", qp, put_receive, wr, bad);
}

static int post_srq_recv(struct ibv_srq *srq, struct ibv_recv_wr *wr, struct ibv_recv_wr **bad)
{
    ENTER_AS("ibv_post_srq_recv");
    return POST_ALL("post_srq_recv", srq, put_receive, wr, bad);
}

void offer_posting(struct verbs_context *context)
{
    context->context.ops.post_send = post_send;
    context->context.ops.post_recv = post_recv;
    context->context.ops.post_srq_recv = post_srq_recv;
}
