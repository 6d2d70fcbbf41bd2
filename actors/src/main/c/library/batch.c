/* The ibv_wr_* calls. They build a list, which ibv_wr_complete posts. */
#include "verbs.h"

/* One request, and through it the earlier ones. */
struct batch {
    struct batch *earlier;
    struct ibv_send_wr wr;
    struct ibv_sge *sges;
    char *inline_data;
};

static struct ibv_send_wr *add(struct ibv_qp_ex *ex, enum ibv_wr_opcode opcode)
{
    struct qp *qp = (struct qp *)ex;
    struct batch *latest = new_object(sizeof *latest);

    latest->earlier = qp->batch;
    latest->wr =
        (struct ibv_send_wr){.wr_id = ex->wr_id, .send_flags = ex->wr_flags & ~IBV_SEND_INLINE, .opcode = opcode};
    if (qp->batch)
        qp->batch->wr.next = &latest->wr;
    qp->batch = latest;
    return &latest->wr;
}

static struct batch *latest_of(struct ibv_qp_ex *qp)
{
    return ((struct qp *)qp)->batch;
}

static struct ibv_send_wr *add_rdma(struct ibv_qp_ex *qp, enum ibv_wr_opcode opcode, uint32_t rkey, uint64_t address)
{
    struct ibv_send_wr *wr = add(qp, opcode);

    wr->wr.rdma.rkey = rkey;
    wr->wr.rdma.remote_addr = address;
    return wr;
}

static void add_atomic(struct ibv_qp_ex *qp, enum ibv_wr_opcode opcode, uint32_t rkey, uint64_t address,
                       uint64_t compare_add, uint64_t swap)
{
    struct ibv_send_wr *wr = add(qp, opcode);

    wr->wr.atomic.rkey = rkey;
    wr->wr.atomic.remote_addr = address;
    wr->wr.atomic.compare_add = compare_add;
    wr->wr.atomic.swap = swap;
}

static void wr_atomic_cmp_swp(struct ibv_qp_ex *qp, uint32_t rkey, uint64_t address, uint64_t compare, uint64_t swap)
{
    add_atomic(qp, IBV_WR_ATOMIC_CMP_AND_SWP, rkey, address, compare, swap);
}

static void wr_atomic_fetch_add(struct ibv_qp_ex *qp, uint32_t rkey, uint64_t address, uint64_t addend)
{
    add_atomic(qp, IBV_WR_ATOMIC_FETCH_AND_ADD, rkey, address, addend, 0);
}

static void wr_bind_mw(struct ibv_qp_ex *qp, struct ibv_mw *mw, uint32_t rkey, const struct ibv_mw_bind_info *range)
{
    struct ibv_send_wr *wr = add(qp, IBV_WR_BIND_MW);

    wr->bind_mw.mw = mw;
    wr->bind_mw.rkey = rkey;
    wr->bind_mw.bind_info = *range;
}

static void wr_local_inv(struct ibv_qp_ex *qp, uint32_t key)
{
    add(qp, IBV_WR_LOCAL_INV)->invalidate_rkey = key;
}

static void wr_rdma_read(struct ibv_qp_ex *qp, uint32_t rkey, uint64_t address)
{
    add_rdma(qp, IBV_WR_RDMA_READ, rkey, address);
}

static void wr_rdma_write(struct ibv_qp_ex *qp, uint32_t rkey, uint64_t address)
{
    add_rdma(qp, IBV_WR_RDMA_WRITE, rkey, address);
}

static void wr_rdma_write_imm(struct ibv_qp_ex *qp, uint32_t rkey, uint64_t address, __be32 imm)
{
    add_rdma(qp, IBV_WR_RDMA_WRITE_WITH_IMM, rkey, address)->imm_data = imm;
}

static void wr_send(struct ibv_qp_ex *qp)
{
    add(qp, IBV_WR_SEND);
}

static void wr_send_imm(struct ibv_qp_ex *qp, __be32 imm)
{
    add(qp, IBV_WR_SEND_WITH_IMM)->imm_data = imm;
}

static void wr_send_inv(struct ibv_qp_ex *qp, uint32_t rkey)
{
    add(qp, IBV_WR_SEND_WITH_INV)->invalidate_rkey = rkey;
}

static void wr_set_ud_addr(struct ibv_qp_ex *qp, struct ibv_ah *ah, uint32_t qpn, uint32_t qkey)
{
    ENTER_AS("ibv_wr_set_ud_addr");
    struct ibv_send_wr *wr = &latest_of(qp)->wr;

    wr->wr.ud.ah = ah;
    wr->wr.ud.remote_qpn = qpn;
    wr->wr.ud.remote_qkey = qkey;
}

static void wr_set_xrc_srqn(struct ibv_qp_ex *qp, uint32_t number)
{
    ENTER_AS("ibv_wr_set_xrc_srqn");
    latest_of(qp)->wr.qp_type.xrc.remote_srqn = number;
}

static void wr_set_sge_list(struct ibv_qp_ex *qp, size_t count, const struct ibv_sge *sges)
{
    ENTER_AS("ibv_wr_set_sge_list");
    struct batch *latest = latest_of(qp);
    /* One too many is enough to be refused. */
    size_t kept = count > MOST_SGES ? MOST_SGES + 1 : count;

    free(latest->sges);
    latest->wr.sg_list = latest->sges = new_object(kept * sizeof *sges + 1);
    latest->wr.num_sge = (int)kept;
    if (kept)
        memcpy(latest->sges, sges, kept * sizeof *sges);
}

static void wr_set_sge(struct ibv_qp_ex *qp, uint32_t lkey, uint64_t address, uint32_t length)
{
    wr_set_sge_list(qp, 1, &(struct ibv_sge){address, length, lkey});
}

static void wr_set_inline_data_list(struct ibv_qp_ex *qp, size_t count, const struct ibv_data_buf *pieces)
{
    ENTER_AS("ibv_wr_set_inline_data");
    struct batch *latest = latest_of(qp);
    size_t length = 0;

    for (size_t i = 0; i < count; i++)
        length += pieces[i].length;
    free(latest->inline_data);
    latest->inline_data = new_object(length + 1);
    for (size_t i = 0, at = 0; i < count; at += pieces[i++].length)
        memcpy(latest->inline_data + at, pieces[i].addr, pieces[i].length);
    latest->wr.send_flags |= IBV_SEND_INLINE;
    wr_set_sge(qp, 0, ID(latest->inline_data), length);
}

static void wr_set_inline_data(struct ibv_qp_ex *qp, void *bytes, size_t length)
{
    wr_set_inline_data_list(qp, 1, &(struct ibv_data_buf){bytes, length});
}

static void wr_abort(struct ibv_qp_ex *ex)
{
    struct qp *qp = (struct qp *)ex;

    for (struct batch *latest; (latest = qp->batch); free(latest)) {
        qp->batch = latest->earlier;
        free(latest->sges);
        free(latest->inline_data);
    }
    pthread_mutex_unlock(&ex->qp_base.mutex);
}

/* As with real providers, other threads wait from here until the batch ends. */
static void wr_start(struct ibv_qp_ex *qp)
{
    ENTER_AS("ibv_wr_start");
    pthread_mutex_lock(&qp->qp_base.mutex);
}

static int wr_complete(struct ibv_qp_ex *qp)
{
    ENTER_AS("ibv_wr_complete");
    struct batch *first = latest_of(qp);
    struct ibv_send_wr *bad;
    uint64_t count = first != NULL;

    for (; first && first->earlier; count++)
        first = first->earlier;
    /* A batch that does not fit is not posted in part. */
    int error = count > 1 ? TELL("check_room", ID(qp), count) : 0;

    error = error || !first ? error : ibv_post_send(&qp->qp_base, &first->wr, &bad);
    wr_abort(qp);
    return error;
}

void offer_batches(struct ibv_qp_ex *qp)
{
    qp->wr_atomic_cmp_swp = wr_atomic_cmp_swp;
    qp->wr_atomic_fetch_add = wr_atomic_fetch_add;
    qp->wr_bind_mw = wr_bind_mw;
    qp->wr_local_inv = wr_local_inv;
    qp->wr_rdma_read = wr_rdma_read;
    qp->wr_rdma_write = wr_rdma_write;
    qp->wr_rdma_write_imm = wr_rdma_write_imm;
    qp->wr_send = wr_send;
    qp->wr_send_imm = wr_send_imm;
    qp->wr_send_inv = wr_send_inv;
    qp->wr_set_ud_addr = wr_set_ud_addr;
    qp->wr_set_xrc_srqn = wr_set_xrc_srqn;
    qp->wr_set_inline_data = wr_set_inline_data;
    qp->wr_set_inline_data_list = wr_set_inline_data_list;
    qp->wr_set_sge = wr_set_sge;
    qp->wr_set_sge_list = wr_set_sge_list;
    qp->wr_start = wr_start;
    qp->wr_complete = wr_complete;
    qp->wr_abort = wr_abort;
}
