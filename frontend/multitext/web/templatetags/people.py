from django.template import Library

from multitext.organizations.queries import may_create_organizations

register = Library()
register.filter(may_create_organizations)
