"""Staff, skipped questions, withdrawn records, purging in steps, a course's methods, and each shard's last word."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_FLAGS = {
    "activities": ["is_purged"],
    "guilds": ["is_by_the_textbook"],
    "banks": ["is_purged"],
    "asked": ["is_skipped", "is_provisional"],
    "participants": ["is_staff"],
}


def upgrade() -> None:
    for table, names in _FLAGS.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("activities", sa.Column("withdrawn", sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "shards",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("heard_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
