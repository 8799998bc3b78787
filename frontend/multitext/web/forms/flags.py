from django import forms

from multitext.text.typed import MAX_LENGTH


class AnswerForm(forms.Form):
    answer = forms.CharField(required=False, max_length=MAX_LENGTH)
