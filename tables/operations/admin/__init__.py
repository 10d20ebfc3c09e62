"""The operator's admin. Each page names its fields, so no card or token can slip into one."""

from tables.models import Block, Connection, Guest, Message, Table
from tables.operations.admin.blocks import BlockAdmin
from tables.operations.admin.people import ConnectionAdmin, GuestAdmin, MessageAdmin
from tables.operations.admin.sites import OperatorSite
from tables.operations.admin.tables import TableAdmin

site = OperatorSite()
site.register(Block, BlockAdmin)
site.register(Connection, ConnectionAdmin)
site.register(Guest, GuestAdmin)
site.register(Message, MessageAdmin)
site.register(Table, TableAdmin)
