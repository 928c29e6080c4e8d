from frontend.urls import accounts, lobbies, playing

urlpatterns = [*lobbies.urlpatterns, *playing.urlpatterns, *accounts.urlpatterns]
