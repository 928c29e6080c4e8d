from frontend.urls import accounts, playing, together

urlpatterns = [*together.urlpatterns, *playing.urlpatterns, *accounts.urlpatterns]
