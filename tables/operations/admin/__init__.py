"""The operator's admin. Each page names its fields, so no card or token can slip into one."""

from tables.models import Block, Connection, Message, Person, Report, Table
from tables.operations.admin.blocks import BlockAdmin
from tables.operations.admin.people import ConnectionAdmin, MessageAdmin, PersonAdmin
from tables.operations.admin.reports import ReportAdmin
from tables.operations.admin.sites import OperatorSite
from tables.operations.admin.tables import TableAdmin

site = OperatorSite()
site.register(Block, BlockAdmin)
site.register(Connection, ConnectionAdmin)
site.register(Person, PersonAdmin)
site.register(Message, MessageAdmin)
site.register(Report, ReportAdmin)
site.register(Table, TableAdmin)
